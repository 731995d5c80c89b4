#pragma once

#include <optional>

#include <baton/render/framebuffer.hpp>

#include "opengl.hpp"

namespace baton::render {

struct Framebuffer::State {
  std::optional<Texture> color;
  std::optional<Texture> depth;
  Name name;
  glm::uvec2 size;  ///< Of the screen.
  /// The allocations of colour and depth when they were attached.
  mutable std::array<std::shared_ptr<const void>, 2> attached;
};

/// The function table, once it is known that GL may draw to `framebuffer` on this thread.
const Gl& use(const Framebuffer& framebuffer);

}  // namespace baton::render
