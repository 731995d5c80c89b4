#include <algorithm>

#include <fmt/core.h>

#include <baton/compute/queue.hpp>
#include <baton/core/error.hpp>

#include "kernel_state.hpp"
#include "memory_state.hpp"

namespace baton::compute {

Range Range::in_groups_of(std::size_t x, std::size_t y, std::size_t z) const {
  Range rounded = *this;
  rounded.group = {x, y, z};
  for (std::size_t axis = 0; axis < size.size(); ++axis) {
    const std::size_t step = rounded.group[axis];
    if (step == 0) throw Error{ErrorCode::invalid_argument, "range", "a work group cannot be empty"};
    rounded.size[axis] = (size[axis] + step - 1) / step * step;
  }
  return rounded;
}

void Queue::launch(const Kernel& kernel, const Range& range, std::span<const Argument> arguments) {
  const Kernel::State& target = kernel.state();
  if (arguments.size() != target.argument_count)
    throw Error{ErrorCode::kernel_argument, target.name,
                fmt::format("takes {} arguments, not {}", target.argument_count, arguments.size())};
  for (cl_uint i = 0; i < arguments.size(); ++i) {
    const Argument& argument = arguments[i];
    cl_mem memory = argument.memory ? argument.memory->state().usable_in(context()) : nullptr;
    const cl_int status = memory ? clSetKernelArg(kernel.native(), i, sizeof(cl_mem), &memory)
                                 : clSetKernelArg(kernel.native(), i, argument.size, argument.data);
    if (status != CL_SUCCESS)
      throw Error{ErrorCode::kernel_argument, target.name,
                  fmt::format("argument {} was refused with OpenCL error {}", i, status)};
  }
  if (std::ranges::count(range.size, 0) != 0) return;
  check(clEnqueueNDRangeKernel(native(), kernel.native(), range.dimensions, nullptr, range.size.data(),
                               range.group[0] == 0 ? nullptr : range.group.data(), 0, nullptr, nullptr),
        target.name, "clEnqueueNDRangeKernel");
}

}  // namespace baton::compute
