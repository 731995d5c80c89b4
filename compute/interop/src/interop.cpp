#include "selection.hpp"

namespace baton::interop {

Interop::Interop(const render::Context& gl, const Options& options)
    : session_{Selection{gl, options}.choose()} {}

Route Interop::route() const {
  return session_->route;
}

const render::Context& Interop::gl() const {
  return session_->driver->gl;
}

std::span<const Verdict> Interop::verdicts() const {
  return session_->verdicts;
}

const compute::Context& Interop::context() const {
  return session_->driver->cl;
}

void Interop::provide_storage() const {
  session_->driver->gl.add_storage_provider(session_->driver);
}

std::shared_ptr<Binding> Interop::bind_buffer(const render::RawBuffer& buffer, Access access) const {
  return std::make_shared<Binding>(session_, buffer.alias(), Form::buffer, access);
}

SharedImage Interop::bind(const render::Texture& texture, Access access) const {
  return SharedImage{std::make_shared<Binding>(session_, texture.alias(), Form::image, access)};
}

SharedBuffer<std::byte> Interop::bind_pixels(const render::Texture& texture, Access access) const {
  return SharedBuffer<std::byte>{std::make_shared<Binding>(session_, texture.alias(), Form::buffer, access)};
}

void Interop::rebind(const Shared& shared) const {
  if (!shared.binding_ || shared.binding_->session != session_)
    throw Error{ErrorCode::wrong_context, "rebind", "the object is not bound by this Interop"};
  std::visit([](auto& object) { object.refresh(); }, shared.binding_->object);
  shared.binding_->bring_up_to_date();
}

std::vector<Verdict> survey_routes(const render::Context& gl, const std::optional<compute::Device>& device) {
  return Selection{gl, {.device = device}}.survey();
}

}  // namespace baton::interop
