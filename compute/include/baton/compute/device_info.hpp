#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace baton::compute {

/// OpenCL's device types.
enum class DeviceKind { gpu, cpu, other, accelerator, custom };

/// What the compute units of a sub-device have in common. The values are OpenCL's own.
enum class AffinityDomain : unsigned {
  numa = 1,
  l4_cache = 2,
  l3_cache = 4,
  l2_cache = 8,
  l1_cache = 16,
  next_partitionable = 32,
};

/// The ways to split a device into sub-devices.
enum class Partition { equally, by_counts, by_affinity };

/// What a device's arithmetic offers at one precision.
struct FloatSupport {
  bool available = false;
  bool denormals = false;
  bool infinity_and_nan = false;
  bool fused_multiply_add = false;
  bool correctly_rounded_divide_sqrt = false;
};

/// In pixels.
struct ImageLimits {
  std::array<std::size_t, 2> size_2d{};
  std::array<std::size_t, 3> size_3d{};
  std::size_t layers = 0;
  std::size_t buffer_pixels = 0;
};

/// What a device says about itself, read once. `Device::query` reaches the rest.
struct DeviceInfo {
  std::string name;
  std::string vendor;
  std::string version;
  std::string driver_version;
  std::vector<std::string> extensions;
  /// Equal to the UUID that OpenGL and Vulkan give for the same card.
  std::optional<std::array<std::uint8_t, 16>> uuid;
  DeviceKind kind = DeviceKind::other;
  unsigned compute_units = 0;
  std::size_t max_group_size = 0;
  std::uint64_t memory_bytes = 0;
  std::uint64_t max_allocation_bytes = 0;
  bool shares_host_memory = false;
  bool has_images = false;

  std::string language_version;
  unsigned vendor_id = 0;
  unsigned clock_mhz = 0;
  unsigned address_bits = 0;
  std::array<std::size_t, 3> max_group_extent{};
  std::uint64_t local_memory_bytes = 0;
  std::uint64_t max_constant_bytes = 0;
  std::uint64_t cache_bytes = 0;
  std::size_t max_argument_bytes = 0;
  std::size_t printf_buffer_bytes = 0;
  /// A sub-buffer starts at a multiple of this.
  std::size_t alignment_bytes = 0;
  std::size_t timer_resolution_ns = 0;
  ImageLimits image_limits;
  FloatSupport float32;
  FloatSupport float64;
  bool has_compiler = false;
  bool has_linker = false;
  bool has_out_of_order_queues = false;
  bool prefers_user_sync = false;
  std::vector<std::string> built_in_kernels;

  unsigned max_sub_devices = 0;
  std::vector<Partition> partitions;
  std::vector<AffinityDomain> affinity_domains;
  /// How a sub-device was split from its parent.
  std::optional<Partition> partitioned;
};

}  // namespace baton::compute
