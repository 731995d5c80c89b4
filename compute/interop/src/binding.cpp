#include "session.hpp"

namespace baton::interop {

Binding::Binding(std::shared_ptr<Session> owner, GlObject bound, Form wanted_form, Access wanted_access)
    : session{std::move(owner)}, object{std::move(bound)}, form{wanted_form}, access{wanted_access} {
  const std::string& label = gl_object().label();
  if (gl_object().context() != session->driver->gl)
    throw Error{ErrorCode::wrong_context, label, "belongs to another GL context"};
  // Two borrows would each keep their own list of what OpenCL holds.
  if (&gl_object().context().state() != &session->driver->gl.state())
    throw Error{ErrorCode::wrong_context, label, "was made through another Context::borrow",
                "make it with Interop::gl()"};
  render::enter(session->driver->gl, label);
  if (gl_object().is_held_by_compute())
    throw Error{ErrorCode::held_by_compute, label, "cannot be bound again while OpenCL holds it"};
  bring_up_to_date();
}

Binding::~Binding() {
  drop_bridge();
}

// GL waits for every release, so once it is idle nothing uses the memory on either side.
void Binding::drop_bridge() {
  const render::Context& gl = session->driver->gl;
  if (bridge && gl.is_current()) gl.state().gl.Finish();
  bridge.reset();
}

bool Binding::overlaps(Binding& other) {
  if (!gl_object().is_alias_of(other.gl_object())) return false;
  const auto* ours = std::get_if<render::Texture>(&object);
  const auto* theirs = std::get_if<render::Texture>(&other.object);
  if (!ours) return true;
  return ours->level_index() == theirs->level_index() &&
         (!ours->cube_face() || !theirs->cube_face() || ours->cube_face() == theirs->cube_face());
}

void Binding::bring_up_to_date() {
  const render::Object& bound = gl_object();
  const bool is_new = !bridge || !bridge->is_for(bound);
  if (!is_new && !bound.is_borrowed()) return;
  if (std::visit([](const auto& any) { return any.is_stale(); }, object))
    throw Error{ErrorCode::invalid_argument, bound.label(), "was deleted or respecified after it was bound",
                "call Interop::rebind"};
  if (const auto* buffer = std::get_if<render::RawBuffer>(&object); buffer && buffer->is_mapped_by_host())
    throw Error{ErrorCode::invalid_argument, bound.label(), "is mapped", "unmap it before OpenCL takes it"};
  if (!is_new) return;
  const auto* texture = std::get_if<render::Texture>(&object);
  if (texture && writes(access) && render::format_info(texture->format()).has_stencil)
    throw Error{ErrorCode::access_denied, bound.label(), "writing its depth would lose its stencil",
                "bind it with Access::read_only"};
  drop_bridge();
  bridge = std::make_shared<Bridge>(session->driver, object, form, access);
  bridge->memory().set_lender(bridge);
}

void Binding::set_held(bool held, cl_command_queue only_queue) {
  gl_object().set_held_by_compute(held);
  bridge->memory().set_acquired(held, only_queue);
}

void Binding::require_unmapped() {
  if (bridge.use_count() > 1)
    throw Error{ErrorCode::not_acquired, gl_object().label(),
                "is still mapped outside its scope, so GL may miss what was written",
                "end the mapping before the release"};
}

bool Shared::is_staged() const {
  return binding_ && binding_->bridge && binding_->bridge->is_staged();
}

std::size_t Shared::size_bytes() const {
  return binding_ ? std::visit([](const auto& any) { return any.size_bytes(); }, binding_->object) : 0;
}

std::shared_ptr<void>& Shared::typed_view() const {
  return binding_->bridge->typed_view();
}

const compute::Buffer<std::byte>& Shared::bytes() const {
  return binding_->bridge->buffer();
}

}  // namespace baton::interop
