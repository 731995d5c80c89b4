#pragma once

#include "tiling.hpp"

namespace baton::compute::detail {

/// The kernels index with 32 bits, and round counts up to whole tiles.
inline constexpr std::size_t max_elements = std::size_t{1} << 31;

/// Checks the queue, `input` and `count` for an algorithm that was made in `context`.
Workload checked_workload(const Context& context, const Queue& queue, const Words& input, const Count& count,
                          const Tiling& tiling);

/// Checks that `buffer` has `size` elements and allows `access` to them.
void check_array(const Words& buffer, std::size_t size, Access access);

/// Checks that the element exists and allows `access`, and returns its index.
std::uint32_t checked_index(const Word& element, Access access);

/// Checks that the elements in use at the front of `written` are not also those of `other`.
void check_apart(const Words& written, std::size_t written_size, const Words& other, std::size_t other_size);
/// Also allows the two to be exactly the same elements.
void check_apart_or_same(const Words& written, const Words& other, std::size_t size);
/// Checks that `element` is not one of the first `size` of `array`.
void check_outside(const Word& element, const Words& array, std::size_t size);

}  // namespace baton::compute::detail
