#pragma once

#include <array>
#include <string>

#include <baton/compute/geometry.hpp>

// Arithmetic on boxes and pitches that cannot overflow unnoticed.
namespace baton::compute {

/// Each throws `out_of_range` about `label` where `size_t` would wrap.
std::size_t checked_sum(std::size_t a, std::size_t b, std::string_view label);
std::size_t checked_product(std::size_t a, std::size_t b, std::string_view label);

/// The far corner of a box. Throws if the box is empty.
Extent reach_of(const Box& box, std::string_view label);

/// Rows in linear memory.
struct RowLayout {
  Pitch pitch;           ///< With no zeros left.
  std::size_t span = 0;  ///< From the first byte to just past the last.
};

/// `extent.x` is in bytes. Throws if the pitch is too small for the extent.
RowLayout lay_out_rows(const Extent& extent, Pitch pitch, std::string_view label);

inline std::size_t offset_of(const Origin& origin, const Pitch& pitch) {
  return origin.z * pitch.slice.value + origin.y * pitch.row.value + origin.x;
}

template <class Triple>
std::array<std::size_t, 3> as_array(const Triple& triple) {
  return {triple.x, triple.y, triple.z};
}

std::string to_text(const Extent& extent);

}  // namespace baton::compute
