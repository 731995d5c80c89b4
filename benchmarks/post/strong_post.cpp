#include <fmt/core.h>

#include "post/gl_post.hpp"

namespace baton::bench {
namespace {

constexpr glm::uvec2 post_group{16, 8};

constexpr std::string_view filtered_first_level =
    "imageStore(level, at, vec4(bloom_light(downsample(at) * EXPOSURE), 1));";

// An input that cannot be filtered is read once into shared memory, with even and odd columns apart.
constexpr std::string_view tiled_first_level = R"(
  ivec2 corner = 2 * ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy) - 2;
  for (int i = int(gl_LocalInvocationIndex); i < TILE.x * TILE.y; i += int(gl_WorkGroupSize.x * gl_WorkGroupSize.y)) {
    ivec2 cell = ivec2(i % TILE.x, i / TILE.x);
    vec3 light = bloom_light(scene_at(clamp(corner + cell, ivec2(0), SIZE - 1)) * EXPOSURE);
    tile[cell.y][cell.x & 1][cell.x >> 1] = uvec2(packHalf2x16(light.rg), floatBitsToUint(light.b));
  }
  barrier();
  ivec2 own = ivec2(gl_LocalInvocationID.xy);
  vec3 sum = vec3(0);
#define TEXEL(u, v) tile[2 * own.y + v][u & 1][own.x + u / 2]
#define WEIGHT(u, v) (float(u > 0 && u < 5 && v > 0 && v < 5) / 32 + (u / 2 == 1 ? 2 : 1) * (v / 2 == 1 ? 2 : 1) / 128.0)
#define ADD(u, v) sum += vec3(unpackHalf2x16(TEXEL(u, v).x), uintBitsToFloat(TEXEL(u, v).y)) * WEIGHT(u, v);
#define ROW(v) ADD(0, v) ADD(1, v) ADD(2, v) ADD(3, v) ADD(4, v) ADD(5, v)
  ROW(0) ROW(1) ROW(2) ROW(3) ROW(4) ROW(5)
  imageStore(level, at, vec4(sum, 1));
)";

constexpr std::string_view texture_input = "#define scene_at(pixel) texelFetch(source, pixel, 0).rgb";

}  // namespace

GlProgram StrongPost::compute_program(std::string_view main, std::string_view input) const {
  const std::string whole =
      fmt::format(R"(
      layout(local_size_x = {}, local_size_y = {}) in;
      layout(binding = 0, r11f_g11f_b10f) uniform restrict image2D level;
      layout(binding = 1, rgba8) uniform restrict writeonly image2D picture;
      const ivec2 TILE = 2 * ivec2(gl_WorkGroupSize.xy) + 4;
      {}
      void main() {{ ivec2 at = ivec2(gl_GlobalInvocationID.xy); {} }})",
                  post_group.x, post_group.y,
                  main == tiled_first_level ? "shared uvec2 tile[TILE.y][2][TILE.x / 2];" : "", main);
  return {gl_, {{GL_COMPUTE_SHADER, shader(whole, input)}}};
}

StrongPost::StrongPost(const render::Context& gl, glm::uvec2 size, PostRecipe recipe, std::string_view input)
    : GlPost{gl, size, recipe},
      first_down_{compute_program(input.empty() ? filtered_first_level : tiled_first_level, input)},
      down_{compute_program("imageStore(level, at, vec4(downsample(at), 1));")},
      up_{compute_program(
          "imageStore(level, at, vec4(upsample(at) + imageLoad(level, at).rgb * weights.y, 1));")},
      composite_{compute_program(
          "if (all(lessThan(at, SIZE))) imageStore(picture, at, composite(scene_at(at), at));",
          fmt::format("#define LAST_READ\n{}", input.empty() ? texture_input : input))},
      fxaa_{compute_program("if (all(lessThan(at, SIZE))) imageStore(picture, at, fxaa(at));")} {}

void StrongPost::run(GLuint scene) const {
  const render::Gl& gl = begin();
  const auto dispatch = [&](GLuint source, const render::Texture& target) {
    const bool is_level = target.format() == render::Format::r11g11b10f;
    gl.BindTextureUnit(0, source);
    gl.BindImageTexture(is_level ? 0 : 1, target.name(), 0, GL_FALSE, 0, GL_READ_WRITE,
                        is_level ? GL_R11F_G11F_B10F : GL_RGBA8);
    const glm::uvec2 groups = (target.size() + post_group - 1u) / post_group;
    gl.DispatchCompute(groups.x, groups.y, 1);
    gl.MemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
  };
  const auto filter = [&](GLuint source, glm::vec2 source_size, std::size_t level) {
    if (source != 0) gl.Uniform2f(0, 1 / source_size.x, 1 / source_size.y);
    dispatch(source, levels_[level].texture);
  };
  gl.UseProgram(first_down_.name());
  filter(scene, picture_.size(), 0);
  gl.UseProgram(down_.name());
  for (std::size_t i = 1; i < levels_.size(); ++i)
    filter(levels_[i - 1].texture.name(), levels_[i - 1].texture.size(), i);

  gl.UseProgram(up_.name());
  for (std::size_t i = levels_.size() - 1; i > 0; --i) {
    gl.Uniform2f(1, i + 1 == levels_.size() ? levels_[i].weight : 1, levels_[i - 1].weight);
    filter(levels_[i].texture.name(), levels_[i].texture.size(), i - 1);
  }

  gl.UseProgram(composite_.name());
  gl.BindTextureUnit(1, levels_.front().texture.name());
  dispatch(scene, before_fxaa_ ? *before_fxaa_ : picture_);
  if (before_fxaa_) {
    gl.UseProgram(fxaa_.name());
    dispatch(before_fxaa_->name(), picture_);
  }
  gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                   GL_PIXEL_BUFFER_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT);
  end();
}

}  // namespace baton::bench
