#pragma once

#include <variant>

#include "private_image.hpp"
#include "route_driver.hpp"

namespace baton::interop {

using GlObject = std::variant<render::RawBuffer, render::Texture>;

inline render::Object& object_of(GlObject& object) {
  return std::visit([](auto& held) -> render::Object& { return held; }, object);
}

/// What OpenCL is to see.
enum class Form { buffer, image };

/// Everything between one allocation of a GL object and what kernels take. The route links the object itself
/// if it can, and else a stage that GL copies it to: a 2D texture, or a buffer of tight rows. Where the rows
/// stand for an image, OpenCL copies them on to one.
class Bridge {
 public:
  Bridge(const std::shared_ptr<RouteDriver>& driver, GlObject& object, Form form, Access access);

  bool is_for(const render::Object& object) const { return allocation_ == object.allocation(); }
  bool is_staged() const { return stage_.has_value(); }
  Link* link() const { return link_.get(); }
  const compute::Buffer<std::byte>& buffer() const { return std::get<compute::Buffer<std::byte>>(memory_); }
  const compute::Image& image() const { return std::get<compute::Image>(memory_); }
  std::shared_ptr<void>& typed_view() { return typed_view_; }

  // The steps of a round trip, in order. Each does nothing unless the access and the staging need it.
  void copy_to_stage(const GlObject& object) const;
  void copy_rows_to_image(cl_command_queue queue) const;
  void copy_image_to_rows(cl_command_queue queue) const;
  void copy_from_stage(const GlObject& object) const;

  compute::Memory& memory();

 private:
  void link_buffer(const render::Object& object, std::size_t bytes);
  void link_image(const render::Texture& texture);
  void copy(const GlObject& from, const GlObject& to) const;

  // In the order of their making, so that OpenCL's side goes first.
  std::shared_ptr<RouteDriver> driver_;
  std::shared_ptr<const void> allocation_;
  Access access_;
  std::optional<GlObject> stage_;
  std::optional<render::Format> layout_;
  std::unique_ptr<Link> link_;
  std::optional<PrivateImage> private_image_;
  std::variant<std::monostate, compute::Buffer<std::byte>, compute::Image> memory_;
  std::shared_ptr<void> typed_view_;
};

}  // namespace baton::interop
