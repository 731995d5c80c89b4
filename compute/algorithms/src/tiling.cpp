#include "tiling.hpp"

#include <bit>

#include <fmt/core.h>

#include <baton/compute/algorithms/kernel_shape.hpp>

namespace baton::compute::detail {
namespace {

// What `scatter` in sort.cl declares, and a little for the driver.
std::size_t scatter_bytes(std::size_t group_size, std::size_t items) {
  const std::size_t tile = group_size * items;
  return 8 * tile + std::max(2 * tile, 32 * group_size) + 8 * group_size + 2048 + 256;
}

// A device that is short of registers may allow a kernel less than its usual largest group.
std::size_t largest_group(const Program& program) {
  std::size_t largest = SIZE_MAX;
  for (const std::string& name : program.kernel_names()) {
    const Kernel kernel = program.kernel(name);
    for (const Device& device : program.context().devices())
      largest = std::min(largest, kernel.limits(device).max_group_size);
  }
  return largest;
}

}  // namespace

Tiling::Tiling(const Context& context, Algorithm algorithm) {
  std::size_t widest = 256;
  for (const Device& device : context.devices()) {
    widest = std::min(widest, device.info().max_group_size);
    local_bytes = std::min(local_bytes, device.info().local_memory_bytes);
  }
  const unsigned units = context.device().info().compute_units;
  const bool sorts = algorithm == Algorithm::sort;
  if (kernel_shape(context.device()) == KernelShape::cpu) {
    items = sorts ? 4096 : 512;
    max_groups = 4 * units;
    max_scatter_groups = max_groups;
  } else {
    group_size = static_cast<std::uint32_t>(std::bit_floor(widest));
    items = sorts ? 15 : 7;
    max_groups = (sorts ? 4 : 16) * units;
    max_scatter_groups = 256 * units;
  }
  while (sorts && items > 2 && scatter_bytes(group_size, items) > local_bytes)
    items = group_size == 1 ? items / 2 : items - 2;
}

Program Tiling::build(const Context& context, std::string_view file, std::string_view preamble) {
  while (true) {
    Program program = Program::from_source(
        context, fmt::format("{}\n#include \"{}\"\n", preamble, file),
        {.defines = {{"GROUP_SIZE", group_size}, {"ITEMS", items}}, .label = std::string{file}});
    if (group_size <= largest_group(program)) return program;
    group_size /= 2;
  }
}

}  // namespace baton::compute::detail
