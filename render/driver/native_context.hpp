#pragma once

#include <baton/render/context.hpp>

namespace baton::render {

/// The context that is current on this thread, whichever window system made it.
NativeContext current_native_context();

bool is_current(const NativeContext& native);

}  // namespace baton::render
