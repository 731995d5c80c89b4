#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <baton/compute/native.hpp>

namespace baton::compute {

enum class DeviceKind { gpu, cpu, other };

/// What a device says about itself, read once.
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
};

/// An OpenCL device. Copies refer to the same one.
class Device {
 public:
  static Device wrap(_cl_device_id* native);

  const DeviceInfo& info() const;
  bool has_extension(std::string_view name) const;

  _cl_device_id* native() const;
  _cl_platform_id* native_platform() const;
  bool operator==(const Device& other) const { return native() == other.native(); }

 private:
  struct State;
  explicit Device(std::shared_ptr<const State> state) : state_{std::move(state)} {}
  std::shared_ptr<const State> state_;
};

/// Every device of every platform. Empty when no driver is installed.
std::vector<Device> devices();

/// The device that `BATON_DEVICE` names, by index or by part of its name; nothing if it is unset.
/// Throws `no_driver` if it names none.
std::optional<Device> device_from_environment();

/// The device from `BATON_DEVICE`, or else the strongest. Throws `no_driver`, with what to install.
Device default_device();

}  // namespace baton::compute
