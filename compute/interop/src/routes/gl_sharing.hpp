#pragma once

#include <baton/compute/device.hpp>
#include <baton/render/context.hpp>

namespace baton::interop {

/// Whether the device's platform, asked through `cl_khr_gl_sharing`, names it as the one behind `gl`.
bool claims_gl_context(const render::Context& gl, const compute::Device& device);

}  // namespace baton::interop
