#pragma once

#include <array>
#include <type_traits>

#include <baton/compute/memory.hpp>

namespace baton::compute {

/// The work items of a launch, in one to three dimensions. A range with no items launches nothing.
struct Range {
  explicit Range(std::size_t x) : size{x, 1, 1}, dimensions{1} {}
  Range(std::size_t x, std::size_t y) : size{x, y, 1}, dimensions{2} {}
  Range(std::size_t x, std::size_t y, std::size_t z) : size{x, y, z}, dimensions{3} {}

  /// Sets the work-group size and rounds the range up to whole groups, so the kernel must check its bounds.
  Range in_groups_of(std::size_t x, std::size_t y = 1, std::size_t z = 1) const;

  std::array<std::size_t, 3> size;
  std::array<std::size_t, 3> group{};  ///< Zero lets the driver choose.
  unsigned dimensions;
};

/// A kernel argument with its type erased. It refers to the value that it was made from.
struct Argument {
  template <class T>
  static Argument of(const T& value) {
    if constexpr (std::is_base_of_v<Memory, T>) {
      return {.memory = &value};
    } else {
      static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>);
      return {.data = &value, .size = sizeof(T)};
    }
  }

  const Memory* memory = nullptr;
  const void* data = nullptr;
  std::size_t size = 0;
};

}  // namespace baton::compute
