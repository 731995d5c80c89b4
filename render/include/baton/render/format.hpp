#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace baton::render {

// clang-format off
enum class Format {
  r8, rg8, rgba8, r16, rg16, rgba16,
  r8_snorm, rg8_snorm, rgba8_snorm, r16_snorm, rg16_snorm, rgba16_snorm,
  r16f, rg16f, rgba16f, r32f, rg32f, rgba32f,
  r8i, rg8i, rgba8i, r16i, rg16i, rgba16i, r32i, rg32i, rgba32i,
  r8ui, rg8ui, rgba8ui, r16ui, rg16ui, rgba16ui, r32ui, rg32ui, rgba32ui,
  srgb8_alpha8, srgb8, rgb8, rgb16f, rgb32f, r11g11b10f, rgb10_a2,
  depth16, depth24, depth32, depth32f, depth24_stencil8, depth32f_stencil8,
};
// clang-format on

/// How a channel's bits are read.
enum class Number { unorm, snorm, floating, signed_integer, unsigned_integer };

/// What a format's pixels are made of.
struct FormatInfo {
  Format format;
  std::string_view name;
  Number number;
  unsigned channels;
  /// The format in which its pixels travel: to the host, to a buffer and to OpenCL. It is the format itself
  /// if that has 1, 2 or 4 equal channels. Otherwise it is `rgba8` for 8-bit colour (sRGB stays encoded),
  /// `rgba32f` for `rgb32f`, `rgba16f` for other colour and `r32f` for depth.
  Format plain;
  std::size_t pixel_bytes;  ///< Of `plain`.
  bool is_srgb = false;
  bool is_depth = false;
  bool has_stencil = false;

  bool is_integer() const { return number == Number::signed_integer || number == Number::unsigned_integer; }
};

/// It needs no context.
const FormatInfo& format_info(Format format);
std::span<const FormatInfo> all_formats();

/// The size of one pixel in `Texture::read` and `write`, and in a copy to or from a buffer.
inline std::size_t pixel_bytes(Format format) {
  return format_info(format).pixel_bytes;
}

/// The four-channel format with the channels of `format`'s plain one.
Format widened(Format format);

}  // namespace baton::render
