#include "post/gl_post.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/packing.hpp>

#include "post/post_glsl.hpp"

namespace baton::bench {
namespace {

using render::Format;

constexpr unsigned lut_size = 33;
constexpr double exposure_stops = 0.5;

// Red varies fastest.
std::vector<glm::vec3> warming_table() {
  std::vector<glm::vec3> table;
  for (unsigned i = 0; i < lut_size * lut_size * lut_size; ++i) {
    const glm::vec3 color =
        glm::vec3(i % lut_size, i / lut_size % lut_size, i / (lut_size * lut_size)) / float{lut_size - 1};
    table.push_back(color + color * (1.0f - color) * glm::vec3{0.4f * color.g, 0.1f, -0.4f * color.r});
  }
  return table;
}

}  // namespace

std::vector<Block> baton_chain(PostRecipe recipe) {
  if (recipe == PostRecipe::bloom_and_tonemap) return {{"bloom"}, {"tonemap"}};
  return {{"exposure", {{"stops", exposure_stops}}},
          {"bloom"},
          {"tonemap"},
          {"lut", {{"file", "warming.cube"}}},
          {"vignette"},
          {"grain"},
          {"fxaa"}};
}

std::string warming_cube() {
  std::string text = fmt::format("LUT_3D_SIZE {}\n", lut_size);
  for (const glm::vec3 entry : warming_table()) text += fmt::format("{} {} {}\n", entry.r, entry.g, entry.b);
  return text;
}

GlPost::GlPost(const render::Context& gl, glm::uvec2 size, PostRecipe recipe)
    : gl_{gl},
      picture_{gl, {.size = size, .format = Format::rgba8}},
      lut_{gl,
           {.size = glm::uvec2{lut_size},
            .format = Format::rgba8,
            .kind = render::TextureKind::three_d,
            .layers = lut_size}},
      sampler_{render::create_name<&render::Gl::CreateSamplers, &render::Gl::DeleteSamplers>(gl, "post")} {
  // The shares of docs/post.md, for the default `scatter`.
  double reaching = 1;
  glm::uvec2 level_size = size;
  for (double octave = 1 + std::log2(1080.0 / size.y); reaching > 0; octave += 1) {
    const double beyond = std::pow(0.7, std::max(octave, 0.0)) * glm::clamp(6 - octave, 0.0, 1.0);
    level_size = (level_size + 1u) / 2u;
    levels_.push_back(
        {{gl, {.size = level_size, .format = Format::r11g11b10f}}, static_cast<float>(reaching - beyond)});
    reaching = beyond;
  }
  if (recipe == PostRecipe::whole_row)
    before_fxaa_.emplace(gl, render::TextureDescriptor{.size = size, .format = Format::rgba8});

  std::vector<std::uint32_t> texels;
  for (const glm::vec3 entry : warming_table()) texels.push_back(glm::packUnorm4x8({entry, 1}));
  lut_.write(std::as_bytes(std::span{texels}));
  const render::Gl& table = render::enter(gl, "post");
  table.SamplerParameteri(sampler_.get(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
    table.SamplerParameteri(sampler_.get(), axis, GL_CLAMP_TO_EDGE);
}

std::string GlPost::shader(std::string_view main, std::string_view input) const {
  return fmt::format(
      "#version 450\n{}\n#define WHOLE_ROW {:d}\nconst ivec2 SIZE = ivec2({}, {});\n"
      "const float EXPOSURE = {}, LUT_SIZE = {};\n{}{}",
      input, before_fxaa_.has_value(), picture_.size().x, picture_.size().y,
      before_fxaa_ ? std::exp2(exposure_stops) : 1, lut_size, post_glsl(), main);
}

const render::Gl& GlPost::begin() const {
  const render::Gl& table = render::enter(gl_, "post");
  const std::array samplers{sampler_.get(), sampler_.get(), sampler_.get()};
  table.BindSamplers(0, samplers.size(), samplers.data());
  table.BindTextureUnit(2, lut_.name());
  return table;
}

void GlPost::end() const {
  render::enter(gl_, "post").BindSamplers(0, 3, nullptr);
}

}  // namespace baton::bench
