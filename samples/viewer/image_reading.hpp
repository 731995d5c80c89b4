#pragma once

#include <filesystem>
#include <vector>

#include <baton/render/texture.hpp>

namespace baton::viewer {

/// A file's picture the right way up, with its rows from the bottom as a texture takes them.
struct DecodedImage {
  glm::uvec2 size{};
  render::Format format{};  ///< `rgba8` is sRGB-encoded, and `rgba32f` is linear.
  std::vector<std::byte> pixels = {};
  bool is_for_display = false;        ///< From a PNG or JPEG file, whatever its bits.
  std::vector<float> distances = {};  ///< In front of the camera: an EXR file's Z channel, if it has one.
};

/// Reads a PNG, JPEG, Radiance HDR or OpenEXR file, by its contents. Throws `malformed_file`.
DecodedImage read_image(const std::filesystem::path& file);

}  // namespace baton::viewer
