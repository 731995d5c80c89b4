#include <algorithm>

#include "opengl.hpp"

namespace baton::render {
namespace {

constexpr std::array formats{
    GlFormat{Format::rgba8, GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    GlFormat{Format::srgb8_alpha8, GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE, 4},
    GlFormat{Format::rgba16f, GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8},
    GlFormat{Format::rgba32f, GL_RGBA32F, GL_RGBA, GL_FLOAT, 16},
    GlFormat{Format::r32f, GL_R32F, GL_RED, GL_FLOAT, 4},
    GlFormat{Format::r11g11b10f, GL_R11F_G11F_B10F, GL_RGBA, GL_HALF_FLOAT, 8},
    GlFormat{Format::depth32f, GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4},
};

}  // namespace

const GlFormat& gl_format(Format format) {
  return *std::ranges::find(formats, format, &GlFormat::format);
}

const GlFormat* find_gl_format(GLenum internal) {
  const auto* found = std::ranges::find(formats, internal, &GlFormat::internal);
  return found == formats.end() ? nullptr : found;
}

std::size_t pixel_bytes(Format format) {
  return gl_format(format).pixel_bytes;
}

}  // namespace baton::render
