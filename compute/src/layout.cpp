#include "layout.hpp"

#include <limits>

#include <fmt/core.h>

#include <baton/core/error.hpp>

namespace baton::compute {
namespace {

constexpr std::size_t largest = std::numeric_limits<std::size_t>::max();

}  // namespace

std::size_t checked_sum(std::size_t a, std::size_t b, std::string_view label) {
  if (a > largest - b) throw Error{ErrorCode::out_of_range, label, fmt::format("{} + {} overflows", a, b)};
  return a + b;
}

std::size_t checked_product(std::size_t a, std::size_t b, std::string_view label) {
  if (b != 0 && a > largest / b)
    throw Error{ErrorCode::out_of_range, label, fmt::format("{} x {} overflows", a, b)};
  return a * b;
}

Extent reach_of(const Box& box, std::string_view label) {
  const auto& [origin, extent] = box;
  if (extent.x == 0 || extent.y == 0 || extent.z == 0)
    throw Error{ErrorCode::invalid_argument, label, fmt::format("a box of {} is empty", to_text(extent))};
  return {checked_sum(origin.x, extent.x, label), checked_sum(origin.y, extent.y, label),
          checked_sum(origin.z, extent.z, label)};
}

RowLayout lay_out_rows(const Extent& extent, Pitch pitch, std::string_view label) {
  const std::size_t row = pitch.row.value != 0 ? pitch.row.value : extent.x;
  if (row < extent.x)
    throw Error{ErrorCode::out_of_range, label,
                fmt::format("a row of {} bytes does not fit a pitch of {}", extent.x, row)};
  const std::size_t rows = checked_product(row, extent.y, label);
  const std::size_t slice = pitch.slice.value != 0 ? pitch.slice.value : rows;
  if (slice < rows)
    throw Error{ErrorCode::out_of_range, label,
                fmt::format("a slice of {} bytes does not fit a pitch of {}", rows, slice)};
  if (slice % row != 0)
    throw Error{ErrorCode::invalid_argument, label,
                fmt::format("a slice pitch of {} bytes is no whole number of rows of {}", slice, row)};
  return {{Bytes{row}, Bytes{slice}},
          checked_sum(checked_product(slice, extent.z - 1, label), rows - row + extent.x, label)};
}

std::string to_text(const Extent& extent) {
  return fmt::format("{}x{}x{}", extent.x, extent.y, extent.z);
}

}  // namespace baton::compute
