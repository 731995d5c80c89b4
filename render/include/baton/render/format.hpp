#pragma once

#include <cstddef>

namespace baton::render {

enum class Format { rgba8, srgb8_alpha8, rgba16f, rgba32f, r32f, r11g11b10f, depth32f };

/// The size of one pixel in `Texture::read` and `write`, and in a copy to or from a buffer.
/// `r11g11b10f` travels as four half floats; every other format as it is stored.
std::size_t pixel_bytes(Format format);

}  // namespace baton::render
