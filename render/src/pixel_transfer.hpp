#pragma once

#include <baton/render/texture.hpp>

namespace baton::render {

/// Moves a whole texture to or from tight rows of the plain format `layout`, whatever the host's pixel-store
/// state. The rows are at the offset `pixels` in the GL buffer `buffer` or, if that is 0, at that address.
void pack_pixels(const Texture& texture, Format layout, unsigned buffer, void* pixels);
void unpack_pixels(const Texture& texture, Format layout, unsigned buffer, const void* pixels);

inline std::size_t bytes_as(const Texture& texture, Format layout) {
  return texture.size_bytes() / pixel_bytes(texture.format()) * pixel_bytes(layout);
}

}  // namespace baton::render
