#pragma once

#include <mutex>

#include <baton/compute/launch.hpp>

#include "program_state.hpp"
#include "queue_state.hpp"

namespace baton::compute {

struct Kernel::State {
  cl::Kernel handle;
  Context context;
  KernelSignature signature;
  std::vector<std::pair<Device, KernelLimits>> limits;
  /// The driver keeps one set of arguments for each kernel, from the first being set until the enqueue.
  std::mutex launching;
};

/// Checks one argument against its parameter and sets it. Returns the bytes of local memory that it takes.
/// `group_items` is 0 if the driver chooses the group size.
std::size_t bind_argument(const Kernel::State& kernel, cl_uint index, const Argument& argument,
                          const detail::QueueState& queue, std::size_t group_items);

}  // namespace baton::compute
