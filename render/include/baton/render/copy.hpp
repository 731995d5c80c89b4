#pragma once

#include <baton/render/buffer.hpp>
#include <baton/render/framebuffer.hpp>

namespace baton::render {

/// Whole-object copies on the GPU. Both sides must have the same size. Formats are converted and samples are
/// resolved, but sRGB values are neither decoded nor encoded, and integers only become integers. Depth is one
/// channel. The host's GL state is ignored and left as it was.
void copy(const RawBuffer& from, const RawBuffer& to);
void copy(const Texture& from, const Texture& to);
/// Only the rectangle `part` (x, y, width, height), if there is one.
void copy(const Texture& from, const Framebuffer& to, std::optional<glm::uvec4> part = {});

/// The buffer holds tight rows of `layout`, which is by default the texture's `plain_format()`.
void copy(const Texture& from, const RawBuffer& to, std::optional<Format> layout = {});
void copy(const RawBuffer& from, const Texture& to, std::optional<Format> layout = {});

}  // namespace baton::render
