#include "bridge.hpp"

#include <baton/render/copy.hpp>

namespace baton::interop {
namespace {

using Bytes = compute::Buffer<std::byte>;
using render::RawBuffer;
using render::Texture;

// Makes the route the one whose storage a stage takes: another may have been opened since.
template <class Object, class Descriptor>
Object make_stage(const std::shared_ptr<RouteDriver>& driver, const Descriptor& descriptor) {
  driver->gl.add_storage_provider(driver);
  return Object{driver->gl, descriptor};
}

}  // namespace

Bridge::Bridge(const std::shared_ptr<RouteDriver>& driver, GlObject& object, Form form, Access access)
    : driver_{driver}, allocation_{object_of(object).allocation()}, access_{access} {
  const render::Object& bound = object_of(object);
  if (form == Form::image) {
    link_image(std::get<Texture>(object));
  } else {
    if (const auto* buffer = std::get_if<RawBuffer>(&object)) link_ = driver_->link(*buffer, access);
    if (!link_) link_buffer(bound, std::visit([](const auto& any) { return any.size_bytes(); }, object));
    memory_ = Bytes::wrap(driver_->cl, link_->memory(), access, bound.label());
  }
  if (!writes(access))
    memory().forbid(compute::Use::write, "is bound read-only; bind it with Access::read_write");
  memory().set_acquired(false);
}

void Bridge::link_buffer(const render::Object& object, std::size_t bytes) {
  stage_ = make_stage<RawBuffer>(driver_, render::BufferDescriptor{bytes, true, object.label()});
  link_ = driver_->link(std::get<RawBuffer>(*stage_), access_);
}

void Bridge::link_image(const Texture& texture) {
  const render::Format format = format_on_device(driver_->cl, texture, access_);
  const bool is_buffer_texture = texture.kind() == render::TextureKind::buffer;
  if (format == texture.format() && !is_buffer_texture) link_ = driver_->link(texture, access_);
  if (!link_ && texture.is_flat()) {
    stage_ = make_stage<Texture>(driver_,
                                 render::TextureDescriptor{texture.size(), format, true, texture.label()});
    link_ = driver_->link(std::get<Texture>(*stage_), access_);
  }
  if (!link_) {
    layout_ = format;
    link_buffer(texture, texture.size_bytes() / pixel_bytes(texture.format()) * pixel_bytes(format));
    private_image_.emplace(driver_->cl, texture, format);
  }
  memory_ = compute::Image::wrap(driver_->cl, private_image_ ? private_image_->native() : link_->memory(),
                                 access_, texture.label());
}

void Bridge::copy(const GlObject& from, const GlObject& to) const {
  std::visit(
      [&]<class From, class To>(const From& source, const To& target) {
        if constexpr (std::is_same_v<From, To>) {
          render::copy(source, target);
        } else {
          render::copy(source, target, layout_);
        }
      },
      from, to);
}

void Bridge::copy_to_stage(const GlObject& object) const {
  if (stage_ && reads(access_)) copy(object, *stage_);
}

void Bridge::copy_rows_to_image(cl_command_queue queue) const {
  if (private_image_ && reads(access_)) private_image_->load(queue, link_->memory());
}

void Bridge::copy_image_to_rows(cl_command_queue queue) const {
  if (private_image_ && writes(access_)) private_image_->store(queue, link_->memory());
}

void Bridge::copy_from_stage(const GlObject& object) const {
  if (stage_ && writes(access_)) copy(*stage_, object);
}

compute::Memory& Bridge::memory() {
  if (auto* buffer = std::get_if<Bytes>(&memory_)) return *buffer;
  return std::get<compute::Image>(memory_);
}

}  // namespace baton::interop
