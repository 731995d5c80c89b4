#include <algorithm>
#include <cctype>

#include <baton/interop/device_match.hpp>

#include "routes/gl_sharing.hpp"

namespace baton::interop {
namespace {

// Mesa puts the maker in the renderer's name, and OpenCL drivers spell AMD out.
std::string_view maker_in(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  for (const std::string_view maker : {"nvidia", "intel", "amd", "qualcomm", "apple"})
    if (text.find(maker) != std::string::npos) return maker;
  return text.find("advanced micro") != std::string::npos || text.find("radeon") != std::string::npos ? "amd"
                                                                                                      : "";
}

}  // namespace

Likeness likeness(const render::ContextInfo& gl, const compute::DeviceInfo& device) {
  const bool is_cpu = device.kind == compute::DeviceKind::cpu;
  if (gl.is_software || is_cpu) return gl.is_software && is_cpu ? Likeness::same : Likeness::different;
  if (gl.device_uuid && device.uuid)
    return gl.device_uuid == device.uuid ? Likeness::same : Likeness::different;
  const std::string_view maker = maker_in(gl.vendor + ' ' + gl.renderer);
  return !maker.empty() && maker == maker_in(device.vendor + ' ' + device.name) ? Likeness::same_vendor
                                                                                : Likeness::different;
}

std::optional<std::size_t> best_match(const render::ContextInfo& gl,
                                      std::span<const compute::DeviceInfo> devices,
                                      const std::function<bool(std::size_t)>& claims) {
  for (std::size_t i = 0; i < devices.size(); ++i)
    if (likeness(gl, devices[i]) == Likeness::same) return i;
  for (std::size_t i = 0; i < devices.size(); ++i)
    if (claims(i)) return i;
  for (std::size_t i = 0; i < devices.size(); ++i)
    if (likeness(gl, devices[i]) == Likeness::same_vendor) return i;
  return std::nullopt;
}

compute::Device device_for(const render::Context& gl) {
  if (const auto named = compute::device_from_environment()) return *named;
  const std::vector<compute::Device> all = compute::devices();
  std::vector<compute::DeviceInfo> infos(all.size());
  std::ranges::transform(all, infos.begin(), &compute::Device::info);
  const auto best =
      best_match(gl.info(), infos, [&](std::size_t i) { return claims_gl_context(gl, all[i]); });
  return best ? all[*best] : compute::default_device();
}

}  // namespace baton::interop
