#pragma once

#include <baton/interop/interop.hpp>

namespace baton::interop {

/// Sends known values through a buffer and two textures, to a kernel and back. Throws unless GL sees the
/// right ones.
void run_known_value_round_trips(const render::Context& gl, const Interop& interop);

}  // namespace baton::interop
