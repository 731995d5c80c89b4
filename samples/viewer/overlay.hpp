#pragma once

#include <baton/render/window.hpp>

namespace baton::viewer {

/// Dear ImGui on a window.
class Overlay {
 public:
  explicit Overlay(const render::Window& window);
  Overlay(const Overlay&) = delete;
  Overlay& operator=(const Overlay&) = delete;
  ~Overlay();

  static void begin_frame();
  /// Into framebuffer 0.
  static void draw();
};

}  // namespace baton::viewer
