#pragma once

#include <baton/render/texture.hpp>

namespace baton {

/// An sRGB image file as a mipmapped texture of linear, premultiplied colour.
render::Texture load_sprite_texture(const render::Context& gl, std::string_view bytes,
                                    const std::string& name);

}  // namespace baton
