#pragma once

#include <baton/render/context.hpp>

namespace baton::render {

/// The context that is current on this thread, whichever window system made it.
NativeContext current_native_context();

bool is_current(const NativeContext& native);

using GlProcedure = void (*)();
/// A GL function that the window system's own loader is known to miss, or null.
GlProcedure system_procedure(const char* name);

}  // namespace baton::render
