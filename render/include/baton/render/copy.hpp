#pragma once

#include <baton/render/buffer.hpp>
#include <baton/render/framebuffer.hpp>

namespace baton::render {

/// Whole-object copies on the GPU. Both sides must have the same size. Colour formats are converted, but sRGB
/// values are neither decoded nor encoded. The host's GL state is ignored and left as it was.
void copy(const RawBuffer& from, const RawBuffer& to);
void copy(const Texture& from, const RawBuffer& to);
void copy(const RawBuffer& from, const Texture& to);
void copy(const Texture& from, const Texture& to);
void copy(const Texture& from, const Framebuffer& to);

}  // namespace baton::render
