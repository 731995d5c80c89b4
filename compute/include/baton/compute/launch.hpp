#pragma once

#include <array>
#include <ranges>
#include <type_traits>

#include <baton/compute/buffer.hpp>
#include <baton/compute/sampler.hpp>
#include <baton/compute/value_type.hpp>

namespace baton::compute {

/// The work items of a launch, in one to three dimensions. A range with no items launches nothing.
struct Range {
  explicit Range(std::size_t x) : size{x, 1, 1}, dimensions{1} {}
  Range(std::size_t x, std::size_t y) : size{x, y, 1}, dimensions{2} {}
  Range(std::size_t x, std::size_t y, std::size_t z) : size{x, y, z}, dimensions{3} {}

  /// Sets the work-group size and rounds the range up to whole groups, so the kernel must check its bounds.
  Range in_groups_of(std::size_t x, std::size_t y = 1, std::size_t z = 1) const;
  /// Sets the first global id.
  Range starting_at(std::size_t x, std::size_t y = 0, std::size_t z = 0) const;

  std::array<std::size_t, 3> size;
  std::array<std::size_t, 3> group{};  ///< Zero takes the kernel's required size, or lets the driver choose.
  unsigned dimensions;
  std::array<std::size_t, 3> offset{};
};

/// The argument for a `local T*`: `Local<float>{256}` is 256 floats for each work group.
template <class T>
struct Local {
  /// So many elements for each work item of the group.
  static Local per_item(std::size_t elements = 1) { return {elements, true}; }

  std::size_t count = 0;
  bool is_per_item = false;
};

/// A kernel argument with its type erased. It refers to the value that it was made from.
struct Argument {
  enum class Kind : std::uint8_t { value, null_pointer, sampler, local, local_per_item };

  template <class T>
  static Argument of(const T& value) {
    if constexpr (std::is_base_of_v<Memory, T>) {
      return {.memory = &value, .type = {ScalarType::untyped}};
    } else {
      static_assert(
          std::is_trivially_copyable_v<T> && !std::is_pointer_v<T> && !std::ranges::borrowed_range<T>,
          "a kernel takes plain values, buffers, images, samplers and Local");
      return {.data = &value, .size = sizeof(T), .type = value_type_of<T>};
    }
  }
  template <class T>
  static Argument of(const Buffer<T>& buffer) {
    return {.memory = &buffer, .type = value_type_of<T>};
  }
  template <class T>
  static Argument of(const Local<T>& local) {
    return {.size = local.count,
            .type = value_type_of<T>,
            .kind = local.is_per_item ? Kind::local_per_item : Kind::local};
  }
  static Argument of(const Sampler& sampler) { return {.data = &sampler, .kind = Kind::sampler}; }
  static Argument of(std::nullptr_t) { return {.kind = Kind::null_pointer}; }
  static Argument of(const Argument& argument) { return argument; }

  const Memory* memory = nullptr;
  const void* data = nullptr;
  std::size_t size = 0;  ///< The bytes of a value, or the elements of local memory.
  ValueType type = {};
  Kind kind = Kind::value;
};

}  // namespace baton::compute
