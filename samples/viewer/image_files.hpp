#pragma once

#include <filesystem>
#include <optional>

#include <baton/render/texture.hpp>

namespace baton::viewer {

/// The texture format that a file of this name is written from: `rgba8` for .png and `rgba32f` for .exr.
std::optional<render::Format> format_for(const std::filesystem::path& file);

/// The same, and `rgba8` for .jpg and `rgba32f` for .hdr, which lose the alpha and some precision.
std::optional<render::Format> any_format_for(const std::filesystem::path& file);

/// Writes a texture of the format for that name, top row first.
void write_image(const std::filesystem::path& file, const render::Texture& picture);

}  // namespace baton::viewer
