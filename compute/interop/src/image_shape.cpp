#include "image_shape.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <baton/core/error.hpp>

#include "quirks.hpp"

namespace baton::interop {
namespace {

using compute::ImageType;
using render::TextureKind;

ImageType image_type(TextureKind kind) {
  switch (kind) {
    case TextureKind::one_d:
      return ImageType::image_1d;
    case TextureKind::one_d_array:
      return ImageType::image_1d_array;
    case TextureKind::two_d_array:
      return ImageType::image_2d_array;
    case TextureKind::three_d:
      return ImageType::image_3d;
    case TextureKind::buffer:
      return ImageType::image_1d_buffer;
    default:
      return ImageType::image_2d;
  }
}

}  // namespace

compute::ImageFormat image_format(render::Format format) {
  using enum compute::ChannelType;
  using compute::ChannelOrder;
  // By render::Number, then by 1, 2 and 4 bytes. No plain format reaches a repeated entry.
  constexpr std::array types{std::array{unorm8, unorm16, unorm16}, std::array{snorm8, snorm16, snorm16},
                             std::array{float16, float16, float32}, std::array{int8, int16, int32},
                             std::array{uint8, uint16, uint32}};
  constexpr std::array orders{ChannelOrder::r, ChannelOrder::rg, ChannelOrder::rgba};
  const render::FormatInfo& info = render::format_info(format);
  return {orders.at(info.channels / 2),
          types.at(static_cast<std::size_t>(info.number)).at(info.pixel_bytes / info.channels / 2)};
}

compute::ImageDescriptor image_like(const render::Texture& texture, render::Format format, Access access) {
  const bool has_rows_for_layers = texture.kind() == TextureKind::one_d_array;
  return {.width = texture.size().x,
          .height = has_rows_for_layers ? texture.layers() : texture.size().y,
          .format = image_format(format),
          .access = access,
          .label = texture.label(),
          .type = image_type(texture.kind()),
          .depth = has_rows_for_layers ? 1 : texture.layers()};
}

render::Format format_on_device(const compute::Context& context, const render::Texture& texture,
                                Access access) {
  if (texture.kind() == TextureKind::cube && !texture.cube_face())
    throw Error{ErrorCode::unsupported, texture.label(), "OpenCL has no image of a whole cube",
                "bind each face(), or all of them with bind_pixels"};
  const auto formats = compute::supported_formats(context, image_type(texture.kind()), access);
  const auto is_listed = [&](render::Format format) {
    return std::ranges::count(formats, image_format(format)) != 0;
  };
  const render::Format plain = texture.plain_format();

  const bool is_misread = render::format_info(plain).is_integer() && texture.kind() != TextureKind::buffer &&
                          compute::misreads_narrow_integer_images(context.device().platform());
  if (is_listed(plain) && !is_misread) return plain;
  // A buffer texture's pixels are bytes in a buffer, which nothing converts.
  if (texture.kind() != TextureKind::buffer) {
    if (is_listed(widened(plain))) return widened(plain);
    // NVIDIA has no 8-bit snorm images at all.
    if (!render::format_info(plain).is_integer() && is_listed(render::Format::rgba32f))
      return render::Format::rgba32f;
  }
  throw Error{ErrorCode::unsupported, texture.label(),
              fmt::format("{} has no images of this kind in {}", context.device().info().name,
                          render::format_info(plain).name),
              "bind it with bind_pixels"};
}

}  // namespace baton::interop
