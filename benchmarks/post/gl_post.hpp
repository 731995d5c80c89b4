#pragma once

#include <deque>

#include <baton/engine/parameter.hpp>
#include <baton/render/framebuffer.hpp>

#include "gl_program.hpp"

// Baton's post chains as a GL engine would write them. Both contenders change GL's state freely.
namespace baton::bench {

enum class PostRecipe {
  bloom_and_tonemap,  ///< With Baton's defaults.
  whole_row,          ///< Exposure, bloom, tone map, LUT, vignette, grain and FXAA.
};

/// The same chain for Baton. Its `lut` names a file whose text `warming_cube` gives.
std::vector<Block> baton_chain(PostRecipe recipe);
std::string warming_cube();

/// The textures that both contenders need.
class GlPost {
 public:
  /// RGBA8, sRGB-encoded.
  const render::Texture& picture() const { return picture_; }

 protected:
  struct Level {
    render::Texture texture;
    float weight;  ///< Its share of the glow.
  };

  GlPost(const render::Context& gl, glm::uvec2 size, PostRecipe recipe);
  /// A whole shader: `input`, the functions of post_glsl.hpp with this chain's constants, and `main`.
  std::string shader(std::string_view main, std::string_view input = {}) const;
  /// Binds a sampler that filters and clamps to the first three texture units, and the LUT to the third.
  const render::Gl& begin() const;
  void end() const;

  render::Context gl_;
  std::deque<Level> levels_;
  std::optional<render::Texture> before_fxaa_;  ///< With luma in its alpha.
  render::Texture picture_;

 private:
  render::Texture lut_;
  render::Name sampler_;
};

/// Fragment shaders, with everything between the bloom and FXAA fused into one.
class TypicalPost : public GlPost {
 public:
  TypicalPost(const render::Context& gl, glm::uvec2 size, PostRecipe recipe);
  /// `scene` is the GL name of a linear HDR texture.
  void run(GLuint scene) const;

 private:
  GlProgram fragment_program(std::string_view color) const;

  std::deque<render::Framebuffer> level_targets_;
  std::optional<render::Framebuffer> before_fxaa_target_;
  render::Framebuffer target_;
  render::Name no_vertices_;
  GlProgram first_down_;
  GlProgram down_;
  GlProgram up_;
  GlProgram composite_;
  GlProgram fxaa_;
};

/// Compute shaders, fused in the same way.
class StrongPost : public GlPost {
 public:
  /// `input`, if given, takes the scene texture's place. It is GLSL that follows the `#version` line and
  /// defines `vec3 scene_at(ivec2 pixel)`. The last shader to call that does so once a pixel and has
  /// `LAST_READ` defined, so it can clear what it reads. Buffer bindings are left to the caller.
  StrongPost(const render::Context& gl, glm::uvec2 size, PostRecipe recipe, std::string_view input = {});
  /// The caller's barrier for the input comes before this, and none is needed after it.
  void run(GLuint scene = 0) const;

 private:
  GlProgram compute_program(std::string_view main, std::string_view input = {}) const;

  GlProgram first_down_;
  GlProgram down_;
  GlProgram up_;
  GlProgram composite_;
  GlProgram fxaa_;
};

}  // namespace baton::bench
