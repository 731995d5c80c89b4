#pragma once

#include <cstddef>

namespace baton::compute {

/// A distance in bytes. Plain numbers count elements or pixels, and neither converts to the other.
struct Bytes {
  constexpr Bytes() = default;
  constexpr explicit Bytes(std::size_t bytes) : value{bytes} {}
  bool operator==(const Bytes&) const = default;
  std::size_t value = 0;
};

/// From one row to the next, and from one slice to the next. Zero means no padding.
struct Pitch {
  Bytes row = {};
  Bytes slice = {};  ///< A whole number of rows.
  bool operator==(const Pitch&) const = default;
};

/// A corner of a box, in pixels or elements.
struct Origin {
  std::size_t x = 0, y = 0, z = 0;
};

/// The size of a box, in pixels or elements.
struct Extent {
  std::size_t x = 0, y = 1, z = 1;
  std::size_t count() const { return x * y * z; }
  bool operator==(const Extent&) const = default;
};

/// A block of elements or pixels, in one to three dimensions.
struct Box {
  Origin origin = {};
  Extent extent = {};
};

}  // namespace baton::compute
