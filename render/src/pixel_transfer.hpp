#pragma once

#include <baton/render/texture.hpp>

namespace baton::render {

/// Moves a whole texture to or from tight rows, whatever the host's pixel-store state. The rows are at the
/// start of the GL buffer `buffer` or, if that is 0, at `pixels`.
void pack_pixels(const Texture& texture, unsigned buffer, void* pixels);
void unpack_pixels(const Texture& texture, unsigned buffer, const void* pixels);

}  // namespace baton::render
