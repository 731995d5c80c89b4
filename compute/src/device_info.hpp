#pragma once

#include <baton/compute/device_info.hpp>

#include "opencl.hpp"

namespace baton::compute {

DeviceInfo describe_device(cl_device_id device);

constexpr cl_device_partition_property partition_property(Partition scheme) {
  return CL_DEVICE_PARTITION_EQUALLY + static_cast<int>(scheme);
}

}  // namespace baton::compute
