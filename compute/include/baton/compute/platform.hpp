#pragma once

#include <memory>
#include <string>
#include <vector>

#include <baton/compute/native.hpp>

namespace baton::compute {

class Device;

/// What a driver says about itself.
struct PlatformInfo {
  std::string name;
  std::string vendor;
  std::string version;
  std::string profile;
  std::vector<std::string> extensions;
};

/// One installed OpenCL driver.
class Platform {
 public:
  static Platform wrap(_cl_platform_id* native);

  const PlatformInfo& info() const { return *info_; }
  std::vector<Device> devices() const;
  /// Lets the driver free its compiler. The next build loads it again.
  void unload_compiler() const;

  _cl_platform_id* native() const { return native_; }
  bool operator==(const Platform& other) const { return native_ == other.native_; }

 private:
  Platform() = default;
  _cl_platform_id* native_ = nullptr;
  std::shared_ptr<const PlatformInfo> info_;
};

/// Empty when no driver is installed.
std::vector<Platform> platforms();

}  // namespace baton::compute
