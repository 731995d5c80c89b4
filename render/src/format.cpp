#include <algorithm>

#include "opengl.hpp"

namespace baton::render {
namespace {

using enum Format;
using enum Number;

constexpr FormatInfo plain(Format format, std::string_view name, Number number, unsigned channels,
                           std::size_t bits) {
  return {format, name, number, channels, format, channels * bits / 8};
}

constexpr FormatInfo depth(Format format, std::string_view name, Number number, bool has_stencil) {
  return {format, name, number, 1, r32f, 4, false, true, has_stencil};
}

// Both tables are in the order of the enumeration.
// clang-format off
#define BATON_R_RG_RGBA(suffix, number, bits)                                                      \
  plain(r##suffix, "r" #suffix, number, 1, bits), plain(rg##suffix, "rg" #suffix, number, 2, bits), \
  plain(rgba##suffix, "rgba" #suffix, number, 4, bits)
constexpr std::array formats{
    BATON_R_RG_RGBA(8, unorm, 8), BATON_R_RG_RGBA(16, unorm, 16),
    BATON_R_RG_RGBA(8_snorm, snorm, 8), BATON_R_RG_RGBA(16_snorm, snorm, 16),
    BATON_R_RG_RGBA(16f, floating, 16), BATON_R_RG_RGBA(32f, floating, 32),
    BATON_R_RG_RGBA(8i, signed_integer, 8), BATON_R_RG_RGBA(16i, signed_integer, 16),
    BATON_R_RG_RGBA(32i, signed_integer, 32),
    BATON_R_RG_RGBA(8ui, unsigned_integer, 8), BATON_R_RG_RGBA(16ui, unsigned_integer, 16),
    BATON_R_RG_RGBA(32ui, unsigned_integer, 32),
    FormatInfo{srgb8_alpha8, "srgb8_alpha8", unorm, 4, rgba8, 4, true},
    FormatInfo{srgb8, "srgb8", unorm, 3, rgba8, 4, true},
    FormatInfo{rgb8, "rgb8", unorm, 3, rgba8, 4},
    FormatInfo{rgb16f, "rgb16f", floating, 3, rgba16f, 8},
    FormatInfo{rgb32f, "rgb32f", floating, 3, rgba32f, 16},
    FormatInfo{r11g11b10f, "r11g11b10f", floating, 3, rgba16f, 8},
    FormatInfo{rgb10_a2, "rgb10_a2", unorm, 4, rgba16f, 8},
    depth(depth16, "depth16", unorm, false), depth(depth24, "depth24", unorm, false),
    depth(depth32, "depth32", unorm, false), depth(depth32f, "depth32f", floating, false),
    depth(depth24_stencil8, "depth24_stencil8", unorm, true),
    depth(depth32f_stencil8, "depth32f_stencil8", floating, true)};

constexpr std::array<GLenum, formats.size()> internal_formats{
    GL_R8, GL_RG8, GL_RGBA8, GL_R16, GL_RG16, GL_RGBA16,
    GL_R8_SNORM, GL_RG8_SNORM, GL_RGBA8_SNORM, GL_R16_SNORM, GL_RG16_SNORM, GL_RGBA16_SNORM,
    GL_R16F, GL_RG16F, GL_RGBA16F, GL_R32F, GL_RG32F, GL_RGBA32F,
    GL_R8I, GL_RG8I, GL_RGBA8I, GL_R16I, GL_RG16I, GL_RGBA16I, GL_R32I, GL_RG32I, GL_RGBA32I,
    GL_R8UI, GL_RG8UI, GL_RGBA8UI, GL_R16UI, GL_RG16UI, GL_RGBA16UI, GL_R32UI, GL_RG32UI, GL_RGBA32UI,
    GL_SRGB8_ALPHA8, GL_SRGB8, GL_RGB8, GL_RGB16F, GL_RGB32F, GL_R11F_G11F_B10F, GL_RGB10_A2,
    GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32, GL_DEPTH_COMPONENT32F,
    GL_DEPTH24_STENCIL8, GL_DEPTH32F_STENCIL8};
// clang-format on
static_assert(formats.back().format == Format{formats.size() - 1} && internal_formats.back() != 0);

GLenum channel_type(const FormatInfo& layout) {
  const std::size_t bytes = layout.pixel_bytes / layout.channels;
  if (layout.number == floating) return bytes == 2 ? GL_HALF_FLOAT : GL_FLOAT;
  constexpr std::array<GLenum, 3> with_sign{GL_BYTE, GL_SHORT, GL_INT};
  constexpr std::array<GLenum, 3> without{GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT, GL_UNSIGNED_INT};
  return (layout.number == snorm || layout.number == signed_integer ? with_sign : without).at(bytes / 2);
}

}  // namespace

const FormatInfo& format_info(Format format) {
  return formats.at(static_cast<std::size_t>(format));
}

std::span<const FormatInfo> all_formats() {
  return formats;
}

Format widened(Format format) {
  const FormatInfo& narrow = format_info(format_info(format).plain);
  return Format{static_cast<int>(narrow.format) + 2 - static_cast<int>(narrow.channels / 2)};
}

GlFormat gl_format(Format format) {
  const FormatInfo& info = format_info(format);
  const FormatInfo& layout = format_info(info.plain);
  constexpr std::array<GLenum, 3> of_integers{GL_RED_INTEGER, GL_RG_INTEGER, GL_RGBA_INTEGER};
  constexpr std::array<GLenum, 3> of_others{GL_RED, GL_RG, GL_RGBA};
  const GLenum channels = (info.is_integer() ? of_integers : of_others).at(layout.channels / 2);
  return {internal_formats.at(static_cast<std::size_t>(format)),
          info.is_depth ? GLenum{GL_DEPTH_COMPONENT} : channels, channel_type(layout)};
}

std::optional<Format> find_format(GLenum internal, unsigned depth_bits) {
  // Drivers report the unsized name that the host gave.
  switch (internal) {
    case GL_RED:
      return r8;
    case GL_RG:
      return rg8;
    case GL_RGB:
      return rgb8;
    case GL_RGBA:
      return rgba8;
    case GL_SRGB:
      return srgb8;
    case GL_SRGB_ALPHA:
      return srgb8_alpha8;
    case GL_DEPTH_STENCIL:
      return depth24_stencil8;
    case GL_DEPTH_COMPONENT:
      if (depth_bits == 24) return depth24;
      return depth_bits == 16 ? depth16 : depth32;
    default:
      const auto* found = std::ranges::find(internal_formats, internal);
      if (found == internal_formats.end()) return std::nullopt;
      return formats.at(found - internal_formats.begin()).format;
  }
}

}  // namespace baton::render
