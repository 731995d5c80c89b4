#pragma once

#include <cstdlib>

#include <baton/render/window.hpp>

namespace baton::bench {

/// A hidden window's context if there is a display, and a headless one if not. It is left current.
inline render::Context new_gl_context() {
  for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY"})
    if (const char* value = std::getenv(name); value && *value != '\0')
      return render::Window{{.size = {64, 64}, .visible = false, .vsync = false}}.context();
  return render::Context::headless();
}

}  // namespace baton::bench
