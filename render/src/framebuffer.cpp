#include <baton/core/error.hpp>

#include "blit.hpp"
#include "framebuffer_state.hpp"
#include "object_state.hpp"
#include "overrides.hpp"

namespace baton::render {
namespace {

// Also after a texture was resized.
void attach_if_new(const Framebuffer::State& state, const Texture& color) {
  const Texture* depth = state.depth ? &*state.depth : nullptr;
  const std::array allocations{color.allocation(), depth ? depth->allocation() : nullptr};
  if (allocations == state.attached) return;
  if (format_info(color.format()).is_depth || (depth && !format_info(depth->format()).is_depth))
    throw Error{ErrorCode::unsupported, color.label(), "cannot be drawn to",
                "check that colour and depth have formats of their kind"};
  if (depth != nullptr && depth->size() != color.size())
    throw Error{ErrorCode::invalid_argument, depth->label(), "differs in size from " + color.label()};
  attach(state.name.get(), color);
  if (depth) attach(state.name.get(), *depth);
  require_complete(state.name.get(), color);
  check(color.context(), color.label());
  state.attached = allocations;
}

}  // namespace

Framebuffer::Framebuffer(const Texture& color) : Framebuffer{color, nullptr} {}

Framebuffer::Framebuffer(const Texture& color, const Texture& depth) : Framebuffer{color, &depth} {}

Framebuffer::Framebuffer(const Texture& color, const Texture* depth)
    : state_{
          std::make_unique<State>(State{.color = color.alias(),
                                        .depth = depth ? std::optional{depth->alias()} : std::nullopt,
                                        .name = create_name<&Gl::CreateFramebuffers, &Gl::DeleteFramebuffers>(
                                            color.context(), color.label())})} {
  use(*this);
}

Framebuffer Framebuffer::screen(const Context& context, glm::uvec2 size) {
  return Framebuffer{std::make_unique<State>(State{.name = {context, 0, nullptr}, .size = size})};
}

Framebuffer::Framebuffer(std::unique_ptr<State> state) : state_{std::move(state)} {}
Framebuffer::Framebuffer(Framebuffer&&) noexcept = default;
Framebuffer& Framebuffer::operator=(Framebuffer&&) noexcept = default;
Framebuffer::~Framebuffer() = default;

void Framebuffer::clear(glm::vec4 color) const {
  clear_color(color);
  clear_depth(1);
}

void Framebuffer::clear_color(glm::vec4 color) const {
  const Gl& gl = use(*this);
  const PlainWrites plain{gl};
  gl.ClearNamedFramebufferfv(name(), GL_COLOR, 0, &color.x);
  check(state_->name.context(), "framebuffer");
}

void Framebuffer::clear_depth(float depth) const {
  const Gl& gl = use(*this);
  const PlainWrites plain{gl};
  const auto depth_writes = override_depth_writes(gl, true);
  gl.ClearNamedFramebufferfv(name(), GL_DEPTH, 0, &depth);
  check(state_->name.context(), "framebuffer");
}

unsigned Framebuffer::name() const {
  return state_->name.get();
}

glm::uvec2 Framebuffer::size() const {
  const std::optional<Texture>& color = state_->color;
  return color ? color->size() : state_->size;
}

const Gl& use(const Framebuffer& framebuffer) {
  const Framebuffer::State& state = framebuffer.state();
  if (state.color) use(*state.color);
  if (state.depth) use(*state.depth);
  if (state.color) attach_if_new(state, *state.color);
  return enter(state.name.context(), "framebuffer");
}

}  // namespace baton::render
