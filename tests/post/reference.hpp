#pragma once

#include <functional>
#include <vector>

#include <glm/glm.hpp>

/// The effects in double precision, from their published definitions. They share nothing with the kernels.
namespace baton::test::reference {

using Color = glm::dvec3;

/// Linear colours from the bottom row up.
struct Picture {
  Picture(glm::ivec2 extent, const std::function<Color(glm::ivec2)>& paint);

  /// Past an edge, the edge's own pixel.
  Color at(glm::ivec2 place) const;
  /// Bilinear, with a pixel's centre at whole numbers.
  Color between(glm::dvec2 place) const;
  Picture mapped(const std::function<Color(Color)>& change) const;
  Color mean() const;

  glm::ivec2 size;
  std::vector<Color> pixels;
};

double luminance(Color color);
Color encoded(Color linear);
Color decoded(Color srgb);

Color pbr_neutral(Color color);
Color aces(Color color);
Color agx(Color color);

struct Bloom {
  double intensity = 0.15;
  double scatter = 0.7;
  double threshold = 0;
  double knee = 0.5;
  double limit = 500;
};
Picture bloom(const Picture& picture, const Bloom& settings = {});

/// The stops that bring the geometric mean of the luminance, between two percentiles, to `target`.
double exposure_for(const Picture& picture, double target = 0.18, double low = 0.1, double high = 0.95);
Picture vignette(const Picture& picture, double intensity, double radius, Color tint);
/// What lies outside the picture counts for nothing.
Picture gaussian(const Picture& picture, double sigma);
Picture fxaa(const Picture& picture, double threshold, double subpixel);

/// Tetrahedral interpolation between the values of `table` at `size` points along each axis of 0 to 1.
Color tetrahedral(const std::function<Color(Color)>& table, int size, Color color);

}  // namespace baton::test::reference
