#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <sstream>

#include <baton/compute/device.hpp>

#include "query.hpp"
#include "quirks.hpp"

namespace baton::compute {
namespace {

// A loader with no driver and a driver with no card both report an error where they mean "none".
std::vector<Platform> installed_platforms() {
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<cl_platform_id> found(count);
  check(clGetPlatformIDs(count, found.data(), nullptr), "OpenCL", "clGetPlatformIDs");
  std::vector<Platform> all;
  std::ranges::transform(found, std::back_inserter(all), Platform::wrap);
  return all;
}

// On starting, PoCL and its LLVM take SIGFPE, SIGINT, SIGSEGV and a dozen more, and from then on the host's
// own divisions by zero are skipped in silence. Whoever sets POCL_SIGFPE_HANDLER has chosen for themselves.
bool start_drivers_keeping_signals() {
#ifndef _WIN32
  if (std::getenv("POCL_SIGFPE_HANDLER")) return true;
  constexpr int standard_signals = 32;
  std::array<struct sigaction, standard_signals> hosts{};
  for (int number = 1; number < standard_signals; ++number) sigaction(number, nullptr, &hosts[number]);
  for (const Platform& platform : installed_platforms()) {
    if (!is_pocl(platform)) continue;
    platform.devices();
    for (int number = 1; number < standard_signals; ++number) sigaction(number, &hosts[number], nullptr);
  }
#endif
  return true;
}

}  // namespace

std::vector<std::string> split(const std::string& list, char separator) {
  std::istringstream stream{list};
  std::vector<std::string> pieces;
  for (std::string piece; std::getline(stream >> std::ws, piece, separator);)
    if (!piece.empty()) pieces.push_back(piece);
  return pieces;
}

Platform Platform::wrap(cl_platform_id native) {
  const auto text = [&](cl_platform_info name) {
    return query<std::string>("platform", clGetPlatformInfo, native, name);
  };
  Platform platform;
  platform.native_ = native;
  platform.info_ = std::make_shared<PlatformInfo>(
      PlatformInfo{text(CL_PLATFORM_NAME), text(CL_PLATFORM_VENDOR), text(CL_PLATFORM_VERSION),
                   text(CL_PLATFORM_PROFILE), split(text(CL_PLATFORM_EXTENSIONS), ' ')});
  return platform;
}

std::vector<Device> Platform::devices() const {
  std::vector<Device> all;
  // "All" leaves out custom devices on some drivers and not on others.
  for (const cl_device_type type :
       {cl_device_type{CL_DEVICE_TYPE_ALL}, cl_device_type{CL_DEVICE_TYPE_CUSTOM}}) {
    cl_uint count = 0;
    if (clGetDeviceIDs(native_, type, 0, nullptr, &count) != CL_SUCCESS || count == 0) continue;
    std::vector<cl_device_id> found(count);
    check(clGetDeviceIDs(native_, type, count, found.data(), nullptr), info_->name, "clGetDeviceIDs");
    for (cl_device_id device : found)
      if (std::ranges::count(all, device, &Device::native) == 0) all.push_back(Device::wrap(device));
  }
  return all;
}

void Platform::unload_compiler() const {
  check(clUnloadPlatformCompiler(native_), info_->name, "clUnloadPlatformCompiler");
}

std::vector<Platform> platforms() {
  [[maybe_unused]] static const bool started = start_drivers_keeping_signals();
  return installed_platforms();
}

}  // namespace baton::compute
