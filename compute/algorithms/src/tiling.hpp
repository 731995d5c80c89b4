#pragma once

#include <algorithm>

#include <baton/compute/algorithms/operands.hpp>

namespace baton::compute::detail {

enum class Algorithm { scan, compact, histogram, sort };

inline void keep_order(Queue& queue) {
  if (queue.is_out_of_order()) queue.barrier();
}

/// The constants of kernels/algorithms/tiles.cl for one algorithm on the devices of a context.
struct Tiling {
  Tiling(const Context& context, Algorithm algorithm);

  std::uint32_t tiles_for(std::size_t elements) const {
    const std::size_t tile = std::size_t{group_size} * items;
    return static_cast<std::uint32_t>((elements + tile - 1) / tile);
  }
  std::uint32_t groups_for(std::size_t elements) const {
    return std::clamp(tiles_for(elements), 1u, max_groups);
  }

  /// Launches `groups` groups, in order with the commands around them on any queue.
  template <class... Arguments>
  void run(Queue& queue, const Kernel& kernel, std::size_t groups, const Arguments&... arguments) const {
    if (groups > 0) keep_order(queue);
    queue.run(kernel, Range{groups * group_size}.in_groups_of(group_size), arguments...);
    if (groups > 0) keep_order(queue);
  }

  /// Compiles `file` of the kernel library after these constants and `preamble`. It narrows the groups
  /// if the kernels need that, so call it before using the constants.
  Program build(const Context& context, std::string_view file, std::string_view preamble);

  std::uint32_t group_size = 1;
  std::uint32_t items = 0;
  std::uint32_t max_groups = 0;
  std::uint32_t max_scatter_groups = 0;
  std::uint64_t local_bytes = UINT64_MAX;
};

/// A checked count, as the kernels take it.
struct Workload {
  static constexpr std::uint32_t no_counter = UINT32_MAX;

  /// No elements, in as many groups as it takes to launch every kernel. Some drivers compile a kernel again
  /// at its first launch, so each algorithm runs this once when it is made.
  static Workload rehearsal(const Words& any) { return {&any, no_counter, 0, 2}; }

  /// Launches a kernel whose last parameters are COUNT_PARAMETERS.
  template <class... Arguments>
  void run(Queue& queue, const Kernel& kernel, const Tiling& tiling, const Arguments&... arguments) const {
    tiling.run(queue, kernel, groups, arguments..., *counter, counter_index, limit);
  }

  /// The same launch with no work items, which only checks that the queue can use every argument now.
  Workload dry() const { return {counter, counter_index, limit, 0}; }

  const Words* counter;  ///< Any readable buffer if there is no counter.
  std::uint32_t counter_index;
  std::uint32_t limit;
  std::uint32_t groups;
};

constexpr std::string_view opencl_name(NumberType type) {
  if (type == NumberType::floating) return "float";
  return type == NumberType::signed_int ? "int" : "uint";
}

}  // namespace baton::compute::detail
