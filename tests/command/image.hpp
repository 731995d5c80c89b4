#pragma once

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <ostream>
#include <vector>

#include <glm/glm.hpp>
#include <stb_image.h>

namespace baton::test {

/// Pixels from the top row down: 0 to 255 from a PNG or a window, and linear from an EXR file.
struct Image {
  /// Empty if the file is not a whole PNG.
  static Image png(const std::filesystem::path& file) {
    Image image;
    stbi_uc* bytes = stbi_load(file.c_str(), &image.size.x, &image.size.y, nullptr, 4);
    if (!bytes) return {};
    for (const stbi_uc* p = bytes; std::ssize(image.pixels) < std::ptrdiff_t{image.size.x} * image.size.y;
         p += 4)
      image.pixels.emplace_back(p[0], p[1], p[2], p[3]);
    stbi_image_free(bytes);
    return image;
  }

  glm::vec4 at(glm::ivec2 place) const { return pixels.at(place.y * size.x + place.x); }
  glm::ivec2 brightest() const {
    const auto light = [](glm::vec4 pixel) { return pixel.r + pixel.g + pixel.b; };
    const auto index = static_cast<int>(std::ranges::max_element(pixels, {}, light) - pixels.begin());
    return {index % size.x, index / size.x};
  }
  glm::vec4 sum() const { return std::accumulate(pixels.begin(), pixels.end(), glm::vec4{0}); }
  /// The share of the pixels that match.
  template <class Matches>
  double share(Matches matches) const {
    return static_cast<double>(std::ranges::count_if(pixels, matches)) / static_cast<double>(pixels.size());
  }
  bool operator==(const Image&) const = default;

  glm::ivec2 size{};
  std::vector<glm::vec4> pixels;
};

inline std::ostream& operator<<(std::ostream& out, const Image& image) {
  const glm::vec4 sum = image.sum();
  return out << image.size.x << 'x' << image.size.y << " summing to " << sum.r << ' ' << sum.g << ' '
             << sum.b;
}

}  // namespace baton::test
