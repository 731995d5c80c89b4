#include <fmt/core.h>

#include <baton/core/error.hpp>

#include "framebuffer_state.hpp"
#include "object_state.hpp"
#include "overrides.hpp"

namespace baton::render {

Framebuffer::Framebuffer(const Texture& color) : Framebuffer{color, nullptr} {}

Framebuffer::Framebuffer(const Texture& color, const Texture& depth) : Framebuffer{color, &depth} {}

Framebuffer::Framebuffer(const Texture& color, const Texture* depth)
    : state_{
          std::make_unique<State>(State{.color = color.alias(),
                                        .depth = depth ? std::optional{depth->alias()} : std::nullopt,
                                        .name = create_name<&Gl::CreateFramebuffers, &Gl::DeleteFramebuffers>(
                                            color.context(), color.label()),
                                        .size = color.size()})} {
  if (depth && depth->size() != color.size())
    throw Error{ErrorCode::invalid_argument, depth->label(), "differs in size from " + color.label()};
  const Gl& gl = use(*this);
  gl.NamedFramebufferTexture(name(), GL_COLOR_ATTACHMENT0, color.name(), 0);
  if (depth) gl.NamedFramebufferTexture(name(), GL_DEPTH_ATTACHMENT, depth->name(), 0);
  if (const GLenum status = gl.CheckNamedFramebufferStatus(name(), GL_DRAW_FRAMEBUFFER);
      status != GL_FRAMEBUFFER_COMPLETE)
    throw Error{ErrorCode::unsupported, color.label(),
                fmt::format("cannot be drawn to (status {:#06x})", status),
                "check that colour and depth have formats of their kind"};
  check(color.context(), color.label());
}

Framebuffer Framebuffer::screen(const Context& context, glm::uvec2 size) {
  return Framebuffer{std::make_unique<State>(State{.name = {context, 0, nullptr}, .size = size})};
}

Framebuffer::Framebuffer(std::unique_ptr<State> state) : state_{std::move(state)} {}
Framebuffer::Framebuffer(Framebuffer&&) noexcept = default;
Framebuffer& Framebuffer::operator=(Framebuffer&&) noexcept = default;
Framebuffer::~Framebuffer() = default;

void Framebuffer::clear(glm::vec4 color) const {
  const Gl& gl = use(*this);
  const PlainWrites plain{gl};
  const auto depth_writes = override_depth_writes(gl, true);
  constexpr GLfloat farthest = 1;
  gl.ClearNamedFramebufferfv(name(), GL_COLOR, 0, &color.x);
  gl.ClearNamedFramebufferfv(name(), GL_DEPTH, 0, &farthest);
  check(state_->name.context(), "framebuffer");
}

unsigned Framebuffer::name() const {
  return state_->name.get();
}

glm::uvec2 Framebuffer::size() const {
  return state_->size;
}

const Gl& use(const Framebuffer& framebuffer) {
  const Framebuffer::State& state = framebuffer.state();
  if (state.color) use(*state.color);
  if (state.depth) use(*state.depth);
  return enter(state.name.context(), "framebuffer");
}

}  // namespace baton::render
