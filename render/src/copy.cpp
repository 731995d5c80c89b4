#include <baton/core/error.hpp>
#include <baton/render/copy.hpp>
#include <baton/render/shader.hpp>

#include "framebuffer_state.hpp"
#include "link.hpp"
#include "object_state.hpp"
#include "overrides.hpp"
#include "pixel_transfer.hpp"

namespace baton::render {
namespace {

template <class Size>
void require_same(const Object& from, Size from_size, Size to_size) {
  if (from_size != to_size)
    throw Error{ErrorCode::invalid_argument, from.label(), "differs in size from the target of its copy"};
}

Name attach(const Texture& texture) {
  Name framebuffer =
      create_name<&Gl::CreateFramebuffers, &Gl::DeleteFramebuffers>(texture.context(), texture.label());
  use(texture).NamedFramebufferTexture(framebuffer.get(), GL_COLOR_ATTACHMENT0, texture.name(), 0);
  return framebuffer;
}

void blit(const Texture& from, GLuint to) {
  const Gl& gl = use(from);
  const PlainWrites plain{gl};
  const auto raw_values = override_switch(gl, GL_FRAMEBUFFER_SRGB, false);
  const glm::ivec2 size{from.size()};
  gl.BlitNamedFramebuffer(attach(from).get(), to, 0, 0, size.x, size.y, 0, 0, size.x, size.y,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

// Sampling would decode sRGB, and a store to an incomplete texture is dropped. A mutable one may be
// incomplete.
bool suits_compute(const Gl& gl, const Texture& texture) {
  GLint immutable = GL_FALSE;
  GLint base_level = 0;
  std::array<GLint, 4> swizzle{};
  gl.GetTextureParameteriv(texture.name(), GL_TEXTURE_IMMUTABLE_FORMAT, &immutable);
  gl.GetTextureParameteriv(texture.name(), GL_TEXTURE_BASE_LEVEL, &base_level);
  gl.GetTextureParameteriv(texture.name(), GL_TEXTURE_SWIZZLE_RGBA, swizzle.data());
  return immutable == GL_TRUE && base_level == 0 && texture.format() != Format::srgb8_alpha8 &&
         swizzle == std::array{GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA};
}

auto override_image_unit(const Gl& gl, const Texture& texture) {
  using Unit = std::array<GLuint, 6>;
  Unit old{GL_IMAGE_BINDING_NAME,  GL_IMAGE_BINDING_LEVEL,  GL_IMAGE_BINDING_LAYERED,
           GL_IMAGE_BINDING_LAYER, GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT};
  for (GLuint& value : old) value = get_first_integer(gl, value);
  return Override{
      old, Unit{texture.name(), 0, GL_FALSE, 0, GL_WRITE_ONLY, gl_format(texture.format()).internal},
      [&gl](Unit unit) {
        gl.BindImageTexture(0, unit[0], static_cast<GLint>(unit[1]), static_cast<GLboolean>(unit[2]),
                            static_cast<GLint>(unit[3]), unit[4], unit[5]);
      }};
}

void copy_by_compute(const Texture& from, const Texture& to) {
  Context::State& state = from.context().state();
  const Gl& gl = state.gl;
  if (state.copy_program == 0) {
    constexpr std::string_view file = "copy_texture.comp.glsl";
    state.copy_program =
        link_program(gl, {{GL_COMPUTE_SHADER, shader_library().find(file).value_or("")}}, file);
    gl.CreateSamplers(1, &state.copy_sampler);
    gl.SamplerParameteri(state.copy_sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  }
  const auto program = override_program(gl, state.copy_program);
  const Override unit{get_integer(gl, GL_ACTIVE_TEXTURE), GLuint{GL_TEXTURE0}, gl.ActiveTexture};
  const Override texture{get_integer(gl, GL_TEXTURE_BINDING_2D), from.name(),
                         [&](GLuint name) { gl.BindTexture(GL_TEXTURE_2D, name); }};
  const Override sampler{get_integer(gl, GL_SAMPLER_BINDING), state.copy_sampler,
                         [&](GLuint name) { gl.BindSampler(0, name); }};
  const auto image = override_image_unit(gl, to);
  gl.DispatchCompute((to.size().x + 31) / 32, (to.size().y + 7) / 8, 1);
  gl.MemoryBarrier(GL_ALL_BARRIER_BITS);
}

}  // namespace

void copy(const RawBuffer& from, const RawBuffer& to) {
  require_same(from, from.size_bytes(), to.size_bytes());
  use(from);
  use(to).CopyNamedBufferSubData(from.name(), to.name(), 0, 0, static_cast<GLsizeiptr>(from.size_bytes()));
  check(to.context(), to.label());
}

void copy(const Texture& from, const RawBuffer& to) {
  require_same(from, from.size_bytes(), to.size_bytes());
  use(to);
  pack_pixels(from, to.name(), nullptr);
}

void copy(const RawBuffer& from, const Texture& to) {
  require_same(from, from.size_bytes(), to.size_bytes());
  use(from);
  unpack_pixels(to, from.name(), nullptr);
}

void copy(const Texture& from, const Texture& to) {
  require_same(from, from.size(), to.size());
  use(from);
  const Gl& gl = use(to);
  // On a GPU a dispatch can be ten times as fast as the rasteriser. In software a blit is a memcpy.
  if (!to.context().info().is_software && suits_compute(gl, from) && suits_compute(gl, to)) {
    copy_by_compute(from, to);
  } else {
    blit(from, attach(to).get());
  }
  check(to.context(), to.label());
}

void copy(const Texture& from, const Framebuffer& to) {
  require_same(from, from.size(), to.size());
  use(to);
  blit(from, to.name());
  check(from.context(), from.label());
}

}  // namespace baton::render
