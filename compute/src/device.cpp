#include <algorithm>
#include <cstdlib>
#include <numeric>

#include <fmt/core.h>

#include <baton/compute/device.hpp>
#include <baton/core/error.hpp>

#include "device_info.hpp"
#include "handles.hpp"
#include "query.hpp"
#include "quirks.hpp"

namespace baton::compute {

struct Device::State {
  cl::Device handle;
  Platform platform;
  DeviceInfo info;
};

namespace {

using PartitionProperties = std::vector<cl_device_partition_property>;

void require_scheme(const Device& device, Partition scheme, std::string_view how) {
  if (std::ranges::count(device.info().partitions, scheme) == 0)
    throw Error{ErrorCode::unsupported, device.info().name, fmt::format("cannot be split {}", how)};
}

void require_units(const Device& device, const std::vector<unsigned>& units) {
  if (units.empty() || std::ranges::count(units, 0u) != 0)
    throw Error{ErrorCode::invalid_argument, device.info().name, "a sub-device needs a compute unit"};
  const auto total = std::accumulate(units.begin(), units.end(), std::uint64_t{0});
  if (total > device.info().compute_units)
    throw Error{ErrorCode::out_of_range, device.info().name,
                fmt::format("has {} compute units, not {}", device.info().compute_units, total)};
}

std::vector<Device> partition(const Device& device, Partition scheme, PartitionProperties properties) {
  properties.insert(properties.begin(), partition_property(scheme));
  properties.push_back(0);
  std::vector<cl::Device> parts;
  check(cl::Device{device.native(), true}.createSubDevices(properties.data(), &parts), device.info().name,
        "clCreateSubDevices");
  std::vector<Device> wrapped;
  wrapped.reserve(parts.size());
  for (const cl::Device& part : parts) {
    wrapped.push_back(Device::wrap(part()));
    if (frees_sub_devices_in_use(device.platform())) clRetainDevice(part());
  }
  return wrapped;
}

}  // namespace

Device Device::wrap(cl_device_id native) {
  require_handle(native, "device");
  auto* const platform =
      compute::query<cl_platform_id>("device", clGetDeviceInfo, native, CL_DEVICE_PLATFORM);
  return Device{std::make_shared<State>(
      State{cl::Device{native, true}, Platform::wrap(platform), describe_device(native)})};
}

const DeviceInfo& Device::info() const {
  return state_->info;
}

const Platform& Device::platform() const {
  return state_->platform;
}

bool Device::has_extension(std::string_view name) const {
  return std::ranges::count(info().extensions, name) != 0;
}

void Device::require_extension(std::string_view name) const {
  if (!has_extension(name))
    throw Error{ErrorCode::unsupported, info().name, fmt::format("lacks the extension {}", name)};
}

void Device::query_bytes(unsigned name, std::span<std::byte> value) const {
  std::size_t size = 0;
  if (clGetDeviceInfo(native(), name, 0, nullptr, &size) != CL_SUCCESS)
    throw Error{ErrorCode::unsupported, info().name, fmt::format("has no property {:#x}", name)};
  if (size != value.size())
    throw Error{ErrorCode::invalid_argument, info().name,
                fmt::format("property {:#x} has {} bytes, not {}", name, size, value.size())};
  check(clGetDeviceInfo(native(), name, size, value.data(), nullptr), info().name, "clGetDeviceInfo");
}

std::vector<Device> Device::split_equally(unsigned units_each) const {
  require_scheme(*this, Partition::equally, "equally");
  require_units(*this, {units_each});
  return partition(*this, Partition::equally, {units_each});
}

std::vector<Device> Device::split_by_counts(const std::vector<unsigned>& units) const {
  require_scheme(*this, Partition::by_counts, "by counts");
  require_units(*this, units);
  PartitionProperties counts(units.begin(), units.end());
  counts.push_back(CL_DEVICE_PARTITION_BY_COUNTS_LIST_END);
  return partition(*this, Partition::by_counts, counts);
}

std::vector<Device> Device::split_by_affinity(AffinityDomain domain) const {
  if (std::ranges::count(info().affinity_domains, domain) == 0)
    throw Error{ErrorCode::unsupported, info().name, "cannot be split by that affinity domain"};
  return partition(*this, Partition::by_affinity, {static_cast<cl_device_partition_property>(domain)});
}

std::optional<Device> Device::parent() const {
  auto* const found = query_or_zero<cl_device_id>(clGetDeviceInfo, native(), CL_DEVICE_PARENT_DEVICE);
  return found ? std::optional{wrap(found)} : std::nullopt;
}

cl_device_id Device::native() const {
  return state_->handle();
}

cl_platform_id Device::native_platform() const {
  return state_->platform.native();
}

std::vector<Device> devices() {
  std::vector<Device> all;
  for (const Platform& platform : platforms()) std::ranges::copy(platform.devices(), std::back_inserter(all));
  return all;
}

std::optional<Device> device_from_environment() {
  const char* wanted = std::getenv("BATON_DEVICE");
  if (!wanted || *wanted == '\0') return std::nullopt;
  const std::vector<Device> all = devices();
  for (std::size_t i = 0; i < all.size(); ++i)
    if (std::to_string(i) == wanted) return all[i];
  // A small number is an index, never a digit of some model number.
  const std::string_view name = wanted;
  const bool is_index = name.size() < 3 && name.find_first_not_of("0123456789") == std::string_view::npos;
  for (const Device& device : all)
    if (!is_index && device.info().name.find(name) != std::string::npos) return device;
  throw Error{ErrorCode::no_driver, "BATON_DEVICE", fmt::format("no OpenCL device matches '{}'", name),
              "`baton info` lists the devices"};
}

std::optional<Device> strongest_device(std::span<const Device> candidates) {
  if (candidates.empty()) return std::nullopt;
  return std::ranges::max(candidates, {}, [](const Device& device) {
    const DeviceInfo& info = device.info();
    return std::tuple{info.has_compiler, info.kind == DeviceKind::gpu, !info.shares_host_memory,
                      info.compute_units};
  });
}

Device default_device(const DeviceChooser& choose) {
  const std::optional<Device> named = device_from_environment();
  const std::vector<Device> candidates = named ? std::vector{*named} : devices();
  if (candidates.empty())
    throw Error{ErrorCode::no_driver, "OpenCL", "no device was found",
                "install your GPU's OpenCL driver, or pocl-opencl-icd to run on the CPU"};
  if (const std::optional<Device> chosen = choose(candidates)) return *chosen;
  throw Error{ErrorCode::no_driver, named ? "BATON_DEVICE" : "OpenCL", "no device suits this program",
              "`baton info` lists the devices"};
}

}  // namespace baton::compute
