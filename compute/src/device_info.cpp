#include "device_info.hpp"

#include <algorithm>

#include "query.hpp"

namespace baton::compute {
namespace {

DeviceKind kind_of(cl_device_type type) {
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return DeviceKind::gpu;
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return DeviceKind::cpu;
  if ((type & CL_DEVICE_TYPE_ACCELERATOR) != 0) return DeviceKind::accelerator;
  return (type & CL_DEVICE_TYPE_CUSTOM) != 0 ? DeviceKind::custom : DeviceKind::other;
}

FloatSupport float_support(cl_device_fp_config bits) {
  return {bits != 0, (bits & CL_FP_DENORM) != 0, (bits & CL_FP_INF_NAN) != 0, (bits & CL_FP_FMA) != 0,
          (bits & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0};
}

void describe_partitions(cl_device_id device, DeviceInfo& info) {
  using Properties = std::vector<cl_device_partition_property>;
  const auto offered = query_or_zero<Properties>(clGetDeviceInfo, device, CL_DEVICE_PARTITION_PROPERTIES);
  const auto used = query_or_zero<Properties>(clGetDeviceInfo, device, CL_DEVICE_PARTITION_TYPE);
  for (const Partition scheme : {Partition::equally, Partition::by_counts, Partition::by_affinity}) {
    if (std::ranges::count(offered, partition_property(scheme)) != 0) info.partitions.push_back(scheme);
    if (!used.empty() && used.front() == partition_property(scheme)) info.partitioned = scheme;
  }
  const auto domains =
      query_or_zero<cl_device_affinity_domain>(clGetDeviceInfo, device, CL_DEVICE_PARTITION_AFFINITY_DOMAIN);
  for (unsigned bit = 1; bit <= CL_DEVICE_AFFINITY_DOMAIN_NEXT_PARTITIONABLE; bit *= 2)
    if ((domains & bit) != 0) info.affinity_domains.push_back(AffinityDomain{bit});
}

}  // namespace

// An old driver's refusal of one query must not hide the machine's other devices.
DeviceInfo describe_device(cl_device_id device) {
  const auto text = [&](int name) { return query_or_zero<std::string>(clGetDeviceInfo, device, name); };
  const auto number = [&](int name) { return query_or_zero<cl_uint>(clGetDeviceInfo, device, name); };
  const auto wide = [&](int name) { return query_or_zero<cl_ulong>(clGetDeviceInfo, device, name); };
  const auto size = [&](int name) { return query_or_zero<std::size_t>(clGetDeviceInfo, device, name); };
  auto extent =
      query_or_zero<std::vector<std::size_t>>(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  extent.resize(3, 1);

  DeviceInfo info{
      .name = query<std::string>("device", clGetDeviceInfo, device, CL_DEVICE_NAME),
      .vendor = text(CL_DEVICE_VENDOR),
      .version = text(CL_DEVICE_VERSION),
      .driver_version = text(CL_DRIVER_VERSION),
      .extensions = split(text(CL_DEVICE_EXTENSIONS), ' '),
      .kind = kind_of(wide(CL_DEVICE_TYPE)),
      .compute_units = number(CL_DEVICE_MAX_COMPUTE_UNITS),
      .max_group_size = size(CL_DEVICE_MAX_WORK_GROUP_SIZE),
      .memory_bytes = wide(CL_DEVICE_GLOBAL_MEM_SIZE),
      .max_allocation_bytes = wide(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .shares_host_memory = number(CL_DEVICE_HOST_UNIFIED_MEMORY) != 0,
      .has_images = number(CL_DEVICE_IMAGE_SUPPORT) != 0,
      .language_version = text(CL_DEVICE_OPENCL_C_VERSION),
      .vendor_id = number(CL_DEVICE_VENDOR_ID),
      .clock_mhz = number(CL_DEVICE_MAX_CLOCK_FREQUENCY),
      .address_bits = number(CL_DEVICE_ADDRESS_BITS),
      .max_group_extent = {extent[0], extent[1], extent[2]},
      .local_memory_bytes = wide(CL_DEVICE_LOCAL_MEM_SIZE),
      .max_constant_bytes = wide(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE),
      .cache_bytes = wide(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE),
      .max_argument_bytes = size(CL_DEVICE_MAX_PARAMETER_SIZE),
      .printf_buffer_bytes = size(CL_DEVICE_PRINTF_BUFFER_SIZE),
      .alignment_bytes = std::max(number(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8, 1u),  // Reported in bits.
      .timer_resolution_ns = size(CL_DEVICE_PROFILING_TIMER_RESOLUTION),
      .image_limits = {{size(CL_DEVICE_IMAGE2D_MAX_WIDTH), size(CL_DEVICE_IMAGE2D_MAX_HEIGHT)},
                       {size(CL_DEVICE_IMAGE3D_MAX_WIDTH), size(CL_DEVICE_IMAGE3D_MAX_HEIGHT),
                        size(CL_DEVICE_IMAGE3D_MAX_DEPTH)},
                       size(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE),
                       size(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE)},
      .float32 = float_support(wide(CL_DEVICE_SINGLE_FP_CONFIG)),
      .float64 = float_support(wide(CL_DEVICE_DOUBLE_FP_CONFIG)),
      .has_compiler = number(CL_DEVICE_COMPILER_AVAILABLE) != 0,
      .has_linker = number(CL_DEVICE_LINKER_AVAILABLE) != 0,
      .has_out_of_order_queues =
          (wide(CL_DEVICE_QUEUE_PROPERTIES) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0,
      .prefers_user_sync = number(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC) != 0,
      .built_in_kernels = split(text(CL_DEVICE_BUILT_IN_KERNELS), ';'),
      .max_sub_devices = number(CL_DEVICE_PARTITION_MAX_SUB_DEVICES),
  };
  if (std::ranges::count(info.extensions, "cl_khr_device_uuid") != 0)
    info.uuid = query<std::array<std::uint8_t, CL_UUID_SIZE_KHR>>(info.name, clGetDeviceInfo, device,
                                                                  CL_DEVICE_UUID_KHR);
  describe_partitions(device, info);
  return info;
}

}  // namespace baton::compute
