#pragma once

#include <baton/compute/device.hpp>
#include <baton/render/context.hpp>

namespace baton::interop {

/// How sure it is that an OpenCL device is the one behind a GL context, weakest first.
enum class Likeness { different, same_vendor, same };

Likeness likeness(const render::ContextInfo& gl, const compute::DeviceInfo& device);

/// The device that `BATON_DEVICE` names; else the one that drives `gl`; else the strongest.
compute::Device device_for(const render::Context& gl);

}  // namespace baton::interop
