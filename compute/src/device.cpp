#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <sstream>

#include <baton/compute/device.hpp>
#include <baton/core/error.hpp>

#include "opencl.hpp"

namespace baton::compute {

struct Device::State {
  cl::Device handle;
  cl_platform_id platform = nullptr;
  DeviceInfo info;
};

namespace {

template <class T>
T query(const cl::Device& device, cl_device_info name) {
  T value{};
  check(device.getInfo(name, &value), "device", "clGetDeviceInfo");
  return value;
}

DeviceKind kind_of(cl_device_type type) {
  if ((type & CL_DEVICE_TYPE_GPU) != 0) return DeviceKind::gpu;
  return (type & CL_DEVICE_TYPE_CPU) != 0 ? DeviceKind::cpu : DeviceKind::other;
}

DeviceInfo describe(const cl::Device& device) {
  std::istringstream extensions{query<std::string>(device, CL_DEVICE_EXTENSIONS)};
  DeviceInfo info{
      .name = query<std::string>(device, CL_DEVICE_NAME),
      .vendor = query<std::string>(device, CL_DEVICE_VENDOR),
      .version = query<std::string>(device, CL_DEVICE_VERSION),
      .driver_version = query<std::string>(device, CL_DRIVER_VERSION),
      .extensions = {std::istream_iterator<std::string>{extensions}, {}},
      .kind = kind_of(query<cl_device_type>(device, CL_DEVICE_TYPE)),
      .compute_units = query<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS),
      .max_group_size = query<std::size_t>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE),
      .memory_bytes = query<cl_ulong>(device, CL_DEVICE_GLOBAL_MEM_SIZE),
      .max_allocation_bytes = query<cl_ulong>(device, CL_DEVICE_MAX_MEM_ALLOC_SIZE),
      .shares_host_memory = query<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE,
      .has_images = query<cl_bool>(device, CL_DEVICE_IMAGE_SUPPORT) != CL_FALSE,
  };
  if (std::ranges::count(info.extensions, "cl_khr_device_uuid") != 0)
    info.uuid = query<std::array<std::uint8_t, CL_UUID_SIZE_KHR>>(device, CL_DEVICE_UUID_KHR);
  return info;
}

}  // namespace

Device Device::wrap(cl_device_id native) {
  const cl::Device handle{native, true};
  return Device{std::make_shared<State>(
      State{handle, query<cl_platform_id>(handle, CL_DEVICE_PLATFORM), describe(handle)})};
}

const DeviceInfo& Device::info() const {
  return state_->info;
}

bool Device::has_extension(std::string_view name) const {
  return std::ranges::count(info().extensions, name) != 0;
}

cl_device_id Device::native() const {
  return state_->handle();
}

cl_platform_id Device::native_platform() const {
  return state_->platform;
}

std::vector<Device> devices() {
  // A loader with no driver and a driver with no card both report an error where they mean "none".
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::vector<Device> all;
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> found;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &found);
    for (const cl::Device& device : found) all.push_back(Device::wrap(device()));
  }
  return all;
}

std::optional<Device> device_from_environment() {
  const char* wanted = std::getenv("BATON_DEVICE");
  if (!wanted || *wanted == '\0') return std::nullopt;
  const std::vector<Device> all = devices();
  for (std::size_t i = 0; i < all.size(); ++i)
    if (std::to_string(i) == wanted) return all[i];
  for (const Device& device : all)
    if (device.info().name.find(wanted) != std::string::npos) return device;
  throw Error{ErrorCode::no_driver, "BATON_DEVICE", std::string{"no OpenCL device matches '"} + wanted + "'",
              "`baton info` lists the devices"};
}

Device default_device() {
  if (const std::optional<Device> named = device_from_environment()) return *named;
  const std::vector<Device> all = devices();
  if (all.empty())
    throw Error{ErrorCode::no_driver, "OpenCL", "no device was found",
                "install your GPU's OpenCL driver, or pocl-opencl-icd to run on the CPU"};
  return std::ranges::max(all, {}, [](const Device& device) {
    const DeviceInfo& info = device.info();
    return std::tuple{info.kind == DeviceKind::gpu, !info.shares_host_memory, info.compute_units};
  });
}

}  // namespace baton::compute
