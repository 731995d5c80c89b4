#pragma once

#include <baton/compute/device.hpp>

namespace baton::compute {

/// How a kernel that is written once shares out its work.
enum class KernelShape {
  cpu,  ///< A few groups of one work item, each with a long loop.
  gpu,  ///< Many wide groups that cooperate through local memory.
};

/// The shape that suits `device`, unless `BATON_KERNEL_SHAPE` says `cpu` or `gpu`. Both run on any device.
/// Throws `invalid_argument` if the variable says anything else.
KernelShape kernel_shape(const Device& device);

}  // namespace baton::compute
