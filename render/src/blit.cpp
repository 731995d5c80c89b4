#include "blit.hpp"

#include <fmt/core.h>

#include <baton/core/error.hpp>

#include "object_state.hpp"
#include "overrides.hpp"

namespace baton::render {
namespace {

Name framebuffer_of(const Texture& texture) {
  Name framebuffer =
      create_name<&Gl::CreateFramebuffers, &Gl::DeleteFramebuffers>(texture.context(), texture.label());
  attach(framebuffer.get(), texture);
  require_complete(framebuffer.get(), texture);
  return framebuffer;
}

}  // namespace

void attach(GLuint framebuffer, const Texture& texture) {
  if (!texture.is_flat())
    throw Error{ErrorCode::invalid_argument, texture.label(), "is not a single 2D picture",
                "use a 2D or rectangle texture, a cube's face or a renderbuffer"};
  const Gl& gl = use(texture);
  const FormatInfo& format = format_info(texture.format());
  GLenum point = format.is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0;
  if (format.has_stencil) point = GL_DEPTH_STENCIL_ATTACHMENT;
  const auto level = static_cast<GLint>(texture.level_index());
  if (texture.kind() == TextureKind::renderbuffer) {
    gl.NamedFramebufferRenderbuffer(framebuffer, point, GL_RENDERBUFFER, texture.name());
  } else if (const auto face = texture.cube_face()) {
    gl.NamedFramebufferTextureLayer(framebuffer, point, texture.name(), level, static_cast<GLint>(*face));
  } else {
    gl.NamedFramebufferTexture(framebuffer, point, texture.name(), level);
  }
}

void require_complete(GLuint framebuffer, const Texture& subject) {
  const GLenum status = use(subject).CheckNamedFramebufferStatus(framebuffer, GL_DRAW_FRAMEBUFFER);
  if (status != GL_FRAMEBUFFER_COMPLETE)
    throw Error{
        ErrorCode::unsupported, subject.label(),
        fmt::format("cannot be drawn to as {} (status {:#06x})", format_info(subject.format()).name, status),
        "check that colour and depth have formats of their kind, and as many samples"};
}

void blit(const Texture& from, GLuint framebuffer, std::optional<glm::uvec4> part) {
  const Gl& gl = use(from);
  const PlainWrites plain{gl};
  const auto raw_values = override_switch(gl, GL_FRAMEBUFFER_SRGB, false);
  const glm::ivec4 box{part.value_or(glm::uvec4{0, 0, from.size()})};
  const glm::ivec2 end{box.x + box.z, box.y + box.w};
  gl.BlitNamedFramebuffer(
      framebuffer_of(from).get(), framebuffer, box.x, box.y, end.x, end.y, box.x, box.y, end.x, end.y,
      format_info(from.format()).is_depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void blit(const Texture& from, const Texture& to) {
  blit(from, framebuffer_of(to).get());
}

bool needs_twin(const Texture& texture) {
  return texture.kind() == TextureKind::renderbuffer || texture.state().shape.samples != 0;
}

const Texture& twin_of(const Texture& texture) {
  std::optional<Texture>& twin = texture.state().twin;
  if (!twin)
    twin.emplace(
        texture.context(),
        TextureDescriptor{.size = texture.size(), .format = texture.format(), .label = texture.label()});
  return *twin;
}

}  // namespace baton::render
