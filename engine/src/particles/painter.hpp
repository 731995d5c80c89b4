#pragma once

#include <baton/engine/view.hpp>
#include <baton/render/mesh.hpp>

#include "particles/recipe.hpp"

namespace baton {

/// Where and how a view's GL stage draws.
struct Canvas {
  const render::Framebuffer& target;
  const Camera& camera;
  Viewport viewport;
  bool has_depth;
  bool encodes;                         ///< The target is 8-bit, and GL does not know that it holds sRGB.
  const render::Texture* depth_values;  ///< For soft particles; null if the view has no depth.
};

/// Draws one emitter's records as sprites, ribbons or meshes.
class Painter {
 public:
  /// Loads the emitter's texture or mesh, and compiles its shader.
  Painter(const render::Context& gl, const Recipe& recipe, const FileReader& read);

  void paint(const Canvas& canvas, const Emitter& emitter, const render::RawBuffer& list) const;

  std::uint32_t vertices_per_record() const { return vertices_; }
  /// How far a particle of size 1 reaches from its centre.
  float reach() const { return reach_; }

 private:
  render::RawMesh make_mesh(const render::Context& gl, const Recipe& recipe, const FileReader& read);

  std::uint32_t vertices_ = 4;
  float reach_ = 1;
  render::RawMesh mesh_;
  render::Shader shader_;
  std::optional<render::Texture> texture_;
};

}  // namespace baton
