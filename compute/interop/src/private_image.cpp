#include "private_image.hpp"

#include <fmt/core.h>

namespace baton::interop {
namespace {

using compute::check;

constexpr std::array<std::size_t, 3> origin{};

compute::Image allocate(const compute::Context& context, const render::Texture& texture,
                        render::Format format) {
  if (texture.kind() != render::TextureKind::buffer)
    return {context, image_like(texture, format, Access::read_write)};
  const compute::Buffer<std::byte> pixels{context, {.count = texture.size_bytes(), .label = texture.label()}};
  return compute::Image::over(pixels, image_format(format));
}

}  // namespace

PrivateImage::PrivateImage(const compute::Context& context, const render::Texture& texture,
                           render::Format format)
    : image_{allocate(context, texture, format)}, region_{image_.size().x, image_.size().y, image_.size().z} {
  if (image_.type() != compute::ImageType::image_1d_array) return;
  compute::ImageDescriptor flat = image_like(texture, format, Access::read_write);
  flat.type = compute::ImageType::image_2d;
  const render::FormatInfo& info = render::format_info(format);
  const char* number = info.is_integer() ? "i" : "f";
  if (info.number == render::Number::unsigned_integer) number = "ui";
  const auto program = compute::Program::from_library(context, "interop/copy_layers.cl");
  detour_.emplace(Detour{{context, flat},
                         program.kernel(fmt::format("to_layers_{}", number)),
                         program.kernel(fmt::format("to_rows_{}", number))});
}

void PrivateImage::load(cl_command_queue queue, cl_mem rows) const {
  cl_mem target = detour_ ? detour_->flat.native() : native();
  check(
      clEnqueueCopyBufferToImage(queue, rows, target, 0, origin.data(), region_.data(), 0, nullptr, nullptr),
      image_.label(), "clEnqueueCopyBufferToImage");
  if (detour_) launch(queue, detour_->to_layers, target, native());
}

void PrivateImage::store(cl_command_queue queue, cl_mem rows) const {
  cl_mem source = detour_ ? detour_->flat.native() : native();
  if (detour_) launch(queue, detour_->to_rows, native(), source);
  check(
      clEnqueueCopyImageToBuffer(queue, source, rows, origin.data(), region_.data(), 0, 0, nullptr, nullptr),
      image_.label(), "clEnqueueCopyImageToBuffer");
}

void PrivateImage::launch(cl_command_queue queue, const compute::Kernel& kernel, cl_mem from,
                          cl_mem to) const {
  check(clSetKernelArg(kernel.native(), 0, sizeof(cl_mem), &from), image_.label(), "clSetKernelArg");
  check(clSetKernelArg(kernel.native(), 1, sizeof(cl_mem), &to), image_.label(), "clSetKernelArg");
  check(clEnqueueNDRangeKernel(queue, kernel.native(), 2, nullptr, region_.data(), nullptr, 0, nullptr,
                               nullptr),
        image_.label(), "the copy of its layers");
}

}  // namespace baton::interop
