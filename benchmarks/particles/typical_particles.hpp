#pragma once

#include <baton/render/buffer.hpp>

#include "particles/gl_emitter.hpp"

namespace baton::bench {

/// Particles as shipping engines keep them: 64 bytes each, dead and alive lists, and two dispatches for each
/// emitter. To its credit, all emitters share their buffers, two barriers and one indirect draw.
class TypicalParticles {
 public:
  /// The fountains must outlive it.
  TypicalParticles(const render::Context& gl, std::span<const Fountain> fountains,
                   std::span<const Placement> placements);

  /// One step, in which each emitter moves to its placement's position.
  void step(std::span<const Placement> placements);
  /// Additive points, into the framebuffer that is bound.
  void draw(const glm::mat4& to_clip, glm::vec2 picture_size) const;
  /// Binds the buffers of lists.glsl.
  void bind() const;

  std::uint32_t live_side() const { return side_; }
  const render::Buffer<std::array<glm::vec4, 4>>& particles() const { return particles_; }

 private:
  render::Context context_;
  std::vector<GlEmitter> emitters_;
  std::vector<std::uint32_t> first_slots_;
  std::uint32_t side_ = 0;
  render::Buffer<std::array<glm::vec4, 4>> particles_;
  std::array<render::Buffer<std::uint32_t>, 2> alive_;
  render::Buffer<std::uint32_t> dead_;
  render::Buffer<glm::uvec4> counts_;
  GlProgram simulate_;
  GlProgram emit_;
  GlProgram points_;
  render::Name vertex_array_;
};

}  // namespace baton::bench
