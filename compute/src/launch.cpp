#include <algorithm>

#include <fmt/core.h>

#include "kernel_state.hpp"
#include "layout.hpp"
#include "queue_state.hpp"

namespace baton::compute {
namespace {

using Triple = std::array<std::size_t, 3>;

std::string triple_text(const Triple& sizes) {
  return to_text({sizes[0], sizes[1], sizes[2]});
}

// All zeros if the driver is to choose.
Triple checked_group(const Range& range, const KernelLimits& limits, const Device& device,
                     std::string_view name) {
  const Triple& required = limits.required_group;
  const Triple& group = range.group[0] != 0 ? range.group : required;
  if (group[0] == 0) return group;
  if (required[0] != 0 && group != required)
    throw Error{ErrorCode::invalid_argument, name,
                fmt::format("requires groups of {}, not {}", triple_text(required), triple_text(group))};
  const Triple& widest = device.info().max_group_extent;
  for (std::size_t axis = 0; axis < group.size(); ++axis) {
    if (group[axis] > widest[axis])
      throw Error{
          ErrorCode::out_of_range, name,
          fmt::format("a group of {} is past the device's {}", triple_text(group), triple_text(widest))};
    if (group[axis] == 0 || range.size[axis] % group[axis] != 0)
      throw Error{ErrorCode::invalid_argument, name,
                  fmt::format("a range of {} is no whole number of groups of {}", triple_text(range.size),
                              triple_text(group)),
                  "Range::in_groups_of rounds it up"};
  }
  return group;
}

[[noreturn]] void refuse_group(std::string_view name, std::size_t items, std::size_t limit) {
  throw Error{ErrorCode::out_of_range, name,
              fmt::format("runs in groups of at most {}, not {}", limit, items)};
}

}  // namespace

Range Range::in_groups_of(std::size_t x, std::size_t y, std::size_t z) const {
  Range rounded = *this;
  rounded.group = {x, y, z};
  for (std::size_t axis = 0; axis < size.size(); ++axis) {
    const std::size_t step = rounded.group[axis];
    if (step == 0) throw Error{ErrorCode::invalid_argument, "range", "a work group cannot be empty"};
    if (step == 1) continue;
    if (axis >= dimensions)
      throw Error{ErrorCode::invalid_argument, "range", "the work group has more dimensions than the range"};
    rounded.size[axis] = checked_sum(size[axis], step - 1, "range") / step * step;
  }
  return rounded;
}

Range Range::starting_at(std::size_t x, std::size_t y, std::size_t z) const {
  Range moved = *this;
  moved.offset = {x, y, z};
  for (std::size_t axis = 0; axis < size.size(); ++axis) {
    if (axis >= dimensions && moved.offset[axis] != 0)
      throw Error{ErrorCode::invalid_argument, "range", "the offset has more dimensions than the range"};
    checked_sum(size[axis], moved.offset[axis], "range");
  }
  return moved;
}

void detail::launch(const Submission& submission, const Kernel& kernel, const Range& range,
                    std::span<const Argument> arguments) {
  Kernel::State& target = kernel.state();
  const std::string& name = target.signature.name;
  const Device& device = submission.queue->device;
  if (target.context != submission.queue->context) throw_wrong_context(name);
  if (arguments.size() != target.signature.parameters.size())
    throw Error{
        ErrorCode::kernel_argument, name,
        fmt::format("takes {} arguments, not {}", target.signature.parameters.size(), arguments.size())};
  const KernelLimits& limits = kernel.limits(device);
  const Triple group = checked_group(range, limits, device, name);
  const std::size_t group_items = group[0] * group[1] * group[2];
  if (group_items > device.info().max_group_size)
    refuse_group(name, group_items, device.info().max_group_size);

  const std::scoped_lock lock{target.launching};
  std::size_t local_bytes = limits.local_memory_bytes;
  for (cl_uint i = 0; i < arguments.size(); ++i)
    if (const std::size_t bytes = bind_argument(target, i, arguments[i], *submission.queue, group_items))
      local_bytes = checked_sum(local_bytes, bytes, name);
  if (local_bytes > device.info().local_memory_bytes)
    throw Error{ErrorCode::out_of_memory, name,
                fmt::format("needs {} bytes of local memory, and the device has {}", local_bytes,
                            device.info().local_memory_bytes)};
  if (std::ranges::count(range.size, 0) != 0) {
    enqueue_nothing(submission);
    return;
  }
  // NVIDIA reports a limit of 256 for kernels that run well in groups of 1024, so the driver has the last
  // word.
  const auto launch_or_refuse = [&](auto... call) {
    const cl_int status = clEnqueueNDRangeKernel(call...);
    if ((status == CL_INVALID_WORK_GROUP_SIZE || status == CL_OUT_OF_RESOURCES) &&
        group_items > limits.max_group_size)
      refuse_group(name, group_items, limits.max_group_size);
    return status;
  };
  enqueue(submission, name, "clEnqueueNDRangeKernel", launch_or_refuse, target.handle(), range.dimensions,
          range.offset == Triple{} ? nullptr : range.offset.data(), range.size.data(),
          group_items == 0 ? nullptr : group.data());
}

}  // namespace baton::compute
