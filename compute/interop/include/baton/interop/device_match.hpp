#pragma once

#include <baton/compute/device.hpp>
#include <baton/render/context.hpp>

namespace baton::interop {

/// How sure it is that an OpenCL device is the one behind a GL context, weakest first.
enum class Likeness { different, same_vendor, same };

/// By UUID where both sides give one, and else by maker.
Likeness likeness(const render::ContextInfo& gl, const compute::DeviceInfo& device);

/// The index of the device most likely to drive `gl`, if any is. `claims` asks that device's driver.
std::optional<std::size_t> best_match(const render::ContextInfo& gl,
                                      std::span<const compute::DeviceInfo> devices,
                                      const std::function<bool(std::size_t)>& claims);

/// The device that `BATON_DEVICE` names; else the one that drives `gl`; else the strongest.
compute::Device device_for(const render::Context& gl);

}  // namespace baton::interop
