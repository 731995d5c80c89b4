#pragma once

#include <optional>

#include <baton/engine/camera.hpp>
#include <baton/render/texture.hpp>

namespace baton {

/// Refers to a texture of Baton's, one of the host's by its GL name, the screen, or nothing.
struct Picture {
  Picture() = default;
  Picture(const render::Texture& ours) : texture{&ours} {}
  Picture(unsigned gl_name) : name{gl_name} {}
  /// Framebuffer 0.
  static Picture screen(glm::uvec2 size) {
    Picture picture;
    picture.screen_size = size;
    return picture;
  }

  bool is_empty() const { return texture == nullptr && name == 0 && !screen_size; }

  const render::Texture* texture = nullptr;
  unsigned name = 0;
  std::optional<glm::uvec2> screen_size;
};

/// A rectangle of pixels, from the lower left corner.
struct Viewport {
  glm::uvec2 origin{};
  glm::uvec2 size{};
};

/// One camera's picture. Its textures all have the same size. Float formats hold linear values, and 8-bit
/// formats and the screen hold sRGB-encoded ones.
struct View {
  Camera camera = {};
  Picture color = {};   ///< The host's scene. Without it the background is black.
  Picture depth = {};   ///< The host's depth, which hides particles and which they can collide with.
  Picture output = {};  ///< Where the picture goes. Without it, into `color`.
  std::optional<Viewport> viewport = {};
  /// Tells views apart from frame to frame: each keeps its own draw order, exposure and history.
  unsigned id = 0;
};

/// A frame with one view.
struct Frame {
  double dt = 0;  ///< Seconds since the last frame.
  Camera camera = {};
  Picture color = {};
  Picture depth = {};
  Picture output = {};
};

}  // namespace baton
