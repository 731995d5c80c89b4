#include <baton/render/copy.hpp>

#include "session.hpp"

namespace baton::interop {
namespace {

std::unique_ptr<Link> try_link(RouteDriver& driver, const Binding::GlObject& object, Access access) {
  if (const auto* texture = std::get_if<render::Texture>(&object))
    return image_format(texture->format()) && texture->samples() == 1 ? driver.link(*texture, access)
                                                                      : nullptr;
  return driver.link(std::get<render::RawBuffer>(object), access);
}

Binding::GlObject make_stage(const Binding::GlObject& object, bool as_buffer) {
  if (!as_buffer) {
    const auto& texture = std::get<render::Texture>(object);
    return render::Texture{texture.context(),
                           {texture.size(), texture.plain_format(), true, texture.label()}};
  }
  return std::visit(
      [](const auto& bound) {
        return render::RawBuffer{bound.context(), {bound.size_bytes(), true, bound.label()}};
      },
      object);
}

void copy(const Binding::GlObject& from, const Binding::GlObject& to) {
  std::visit([](const auto& source, const auto& target) { render::copy(source, target); }, from, to);
}

}  // namespace

Binding::Binding(std::shared_ptr<Session> owner, GlObject bound, Access wanted, bool as_pixels)
    : session{std::move(owner)}, access{wanted}, object{std::move(bound)} {
  RouteDriver& driver = *session->driver;
  const std::string& label = gl_object().label();
  if (gl_object().context() != driver.gl)
    throw Error{ErrorCode::wrong_context, label, "belongs to another GL context"};
  if (gl_object().is_held_by_compute())
    throw Error{ErrorCode::held_by_compute, label, "cannot be bound again while OpenCL holds it"};
  render::enter(driver.gl, label);

  const bool as_buffer = as_pixels || std::holds_alternative<render::RawBuffer>(object);
  if (!as_pixels) link = try_link(driver, object, access);
  if (!link) {
    // Another route may have been opened on this context since ours.
    driver.gl.add_storage_provider(session->driver);
    link = try_link(driver, stage.emplace(make_stage(object, as_buffer)), access);
  }
  if (as_buffer) {
    memory = compute::Buffer<std::byte>::wrap(driver.cl, link->memory(), access, label);
  } else {
    memory = compute::Image::wrap(driver.cl, link->memory(), access, label);
  }
  set_held(false);
}

// GL waits for every release, so once it is idle nothing uses the memory on either side.
Binding::~Binding() {
  const render::Context& gl = session->driver->gl;
  if (gl.is_current()) gl.state().gl.Finish();
}

render::Object& Binding::gl_object() {
  return std::visit([](auto& bound) -> render::Object& { return bound; }, object);
}

void Binding::copy_to_stage() const {
  if (stage && reads(access)) copy(object, *stage);
}

void Binding::copy_from_stage() const {
  if (stage && writes(access)) copy(*stage, object);
}

void Binding::set_held(bool held) {
  gl_object().set_held_by_compute(held);
  if (auto* buffer = std::get_if<compute::Buffer<std::byte>>(&memory)) buffer->set_acquired(held);
  if (auto* image = std::get_if<compute::Image>(&memory)) image->set_acquired(held);
}

bool Shared::is_staged() const {
  return binding_->stage.has_value();
}

const compute::Buffer<std::byte>& Shared::bytes() const {
  return std::get<compute::Buffer<std::byte>>(binding_->memory);
}

}  // namespace baton::interop
