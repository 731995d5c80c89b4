#pragma once

#include <functional>
#include <span>
#include <string_view>

#include <baton/compute/device_info.hpp>
#include <baton/compute/platform.hpp>

namespace baton::compute {

/// An OpenCL device. Copies refer to the same one.
class Device {
 public:
  /// Adds a reference to a device that was found or made elsewhere.
  static Device wrap(_cl_device_id* native);

  const DeviceInfo& info() const;
  const Platform& platform() const;
  bool has_extension(std::string_view name) const;
  /// Throws `unsupported` unless the device lists the extension.
  void require_extension(std::string_view name) const;

  /// Any fixed-size property, by its `CL_DEVICE_*` number. Throws unless it is as large as `T`.
  template <class T>
  T query(unsigned name) const {
    T value{};
    query_bytes(name, std::as_writable_bytes(std::span{&value, 1}));
    return value;
  }

  /// Sub-devices. Each throws `unsupported` unless `info().partitions` lists its scheme.
  std::vector<Device> split_equally(unsigned units_each) const;
  std::vector<Device> split_by_counts(const std::vector<unsigned>& units) const;
  std::vector<Device> split_by_affinity(AffinityDomain domain) const;
  /// The device that this one was split from.
  std::optional<Device> parent() const;

  _cl_device_id* native() const;
  _cl_platform_id* native_platform() const;
  bool operator==(const Device& other) const { return native() == other.native(); }

 private:
  struct State;
  explicit Device(std::shared_ptr<const State> state) : state_{std::move(state)} {}
  void query_bytes(unsigned name, std::span<std::byte> value) const;
  std::shared_ptr<const State> state_;
};

/// Every device of every platform. Empty when no driver is installed.
std::vector<Device> devices();

/// The device that `BATON_DEVICE` names, by index or by part of its name; nothing if it is unset.
/// Throws `no_driver` if it names none.
std::optional<Device> device_from_environment();

/// Picks one of the devices, or none if none will do.
using DeviceChooser = std::function<std::optional<Device>(std::span<const Device>)>;

/// A GPU before a CPU, a card before an integrated GPU, and then the most compute units.
std::optional<Device> strongest_device(std::span<const Device> candidates);

/// What `choose` picks among all devices, or among just the one that `BATON_DEVICE` names.
/// Throws `no_driver`, with what to install.
Device default_device(const DeviceChooser& choose = strongest_device);

}  // namespace baton::compute
