#include <fmt/core.h>

#include "post/gl_post.hpp"

namespace baton::bench {

GlProgram TypicalPost::fragment_program(std::string_view color) const {
  constexpr std::string_view triangle = R"(#version 450
      void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); })";
  const std::string main =
      fmt::format("out vec4 color;\nvoid main() {{ ivec2 at = ivec2(gl_FragCoord.xy); color = {}; }}", color);
  return {gl_, {{GL_VERTEX_SHADER, triangle}, {GL_FRAGMENT_SHADER, shader(main)}}};
}

TypicalPost::TypicalPost(const render::Context& gl, glm::uvec2 size, PostRecipe recipe)
    : GlPost{gl, size, recipe},
      target_{picture_},
      no_vertices_{
          render::create_name<&render::Gl::CreateVertexArrays, &render::Gl::DeleteVertexArrays>(gl, "post")},
      first_down_{fragment_program("vec4(bloom_light(downsample(at) * EXPOSURE), 1)")},
      down_{fragment_program("vec4(downsample(at), 1)")},
      up_{fragment_program("vec4(upsample(at), weights.y)")},
      composite_{fragment_program("composite(texelFetch(source, at, 0).rgb, at)")},
      fxaa_{fragment_program("fxaa(at)")} {
  for (const Level& level : levels_) level_targets_.emplace_back(level.texture);
  if (before_fxaa_) before_fxaa_target_.emplace(*before_fxaa_);
}

void TypicalPost::run(GLuint scene) const {
  const render::Gl& gl = begin();
  const auto draw = [&](GLuint source, const render::Framebuffer& target) {
    gl.BindTextureUnit(0, source);
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, target.name());
    const glm::ivec2 size{target.size()};
    gl.Viewport(0, 0, size.x, size.y);
    gl.DrawArrays(GL_TRIANGLES, 0, 3);
  };
  const auto filter = [&](GLuint source, glm::vec2 source_size, std::size_t level) {
    gl.Uniform2f(0, 1 / source_size.x, 1 / source_size.y);
    draw(source, level_targets_[level]);
  };
  gl.BindVertexArray(no_vertices_.get());
  gl.Disable(GL_BLEND);
  gl.UseProgram(first_down_.name());
  filter(scene, picture_.size(), 0);
  gl.UseProgram(down_.name());
  for (std::size_t i = 1; i < levels_.size(); ++i)
    filter(levels_[i - 1].texture.name(), levels_[i - 1].texture.size(), i);

  gl.UseProgram(up_.name());
  gl.Enable(GL_BLEND);
  gl.BlendFunc(GL_ONE, GL_SRC_ALPHA);
  for (std::size_t i = levels_.size() - 1; i > 0; --i) {
    gl.Uniform2f(1, i + 1 == levels_.size() ? levels_[i].weight : 1, levels_[i - 1].weight);
    filter(levels_[i].texture.name(), levels_[i].texture.size(), i - 1);
  }
  gl.Disable(GL_BLEND);

  gl.UseProgram(composite_.name());
  gl.BindTextureUnit(1, levels_.front().texture.name());
  draw(scene, before_fxaa_target_ ? *before_fxaa_target_ : target_);
  if (before_fxaa_) {
    gl.UseProgram(fxaa_.name());
    draw(before_fxaa_->name(), target_);
  }
  end();
}

}  // namespace baton::bench
