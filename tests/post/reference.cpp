#include "post/reference.hpp"

#include <algorithm>
#include <array>
#include <numeric>

namespace baton::test::reference {
namespace {

using Plane = std::function<Color(glm::ivec2)>;

Color bilinear(const Plane& plane, glm::dvec2 place) {
  const glm::ivec2 low{glm::floor(place)};
  const glm::dvec2 f = place - glm::dvec2{low};
  return glm::mix(glm::mix(plane(low), plane(low + glm::ivec2{1, 0}), f.x),
                  glm::mix(plane(low + glm::ivec2{0, 1}), plane(low + 1), f.x), f.y);
}

glm::ivec2 reflected(glm::ivec2 place, glm::ivec2 size) {
  const glm::ivec2 wrapped = (place % (2 * size) + 2 * size) % (2 * size);
  return glm::min(wrapped, 2 * size - 1 - wrapped);
}

double peak_of(Color color) {
  return std::max({color.r, color.g, color.b});
}

// Five overlapping boxes of four bilinear taps each. An odd size repeats its last row or column.
Picture halved(const Picture& picture) {
  const glm::ivec2 size = (picture.size + 1) / 2;
  const Plane plane = [&](glm::ivec2 place) { return picture.at(reflected(place, 2 * size)); };
  return {size, [&](glm::ivec2 place) {
            const auto tap = [&](int x, int y) {
              return bilinear(plane, glm::dvec2{2 * place + glm::ivec2{x, y}} + 0.5);
            };
            return (tap(-1, -1) + tap(1, -1) + tap(-1, 1) + tap(1, 1)) * 0.125 + tap(0, 0) * 0.125 +
                   (tap(-2, 0) + tap(2, 0) + tap(0, -2) + tap(0, 2)) * 0.0625 +
                   (tap(-2, -2) + tap(2, -2) + tap(-2, 2) + tap(2, 2)) * 0.03125;
          }};
}

// The weighted sum of this level and all coarser ones, with a margin of mirror images.
constexpr int glow_margin = 5;
Picture glow(const Picture& level, double octave, double reaching, double scatter) {
  const double beyond = std::pow(scatter, std::max(octave + 1, 0.0)) * std::clamp(5 - octave, 0.0, 1.0);
  Picture sum{level.size + 2 * glow_margin, [&](glm::ivec2 place) {
                return level.at(reflected(place - glow_margin, level.size)) * (reaching - beyond);
              }};
  if (beyond == 0) return sum;
  const Picture coarser = glow(halved(level), octave + 1, beyond, scatter);
  return {sum.size, [&](glm::ivec2 place) {
            const glm::dvec2 centre =
                (glm::dvec2{place - glow_margin} + 0.5) / 2.0 - 0.5 + double{glow_margin};
            Color color = sum.at(place);
            const double side = std::clamp(octave + 1, 0.0, 1.0) / 4;
            const auto tent = [&](int i) { return i == 0 ? 1 - 2 * side : side; };
            for (const int y : {-1, 0, 1})
              for (const int x : {-1, 0, 1})
                color += coarser.between(centre + glm::dvec2{x, y}) * tent(x) * tent(y);
            return color;
          }};
}

}  // namespace

Picture::Picture(glm::ivec2 extent, const std::function<Color(glm::ivec2)>& paint) : size{extent} {
  for (int y = 0; y < size.y; ++y)
    for (int x = 0; x < size.x; ++x) pixels.push_back(paint({x, y}));
}

Color Picture::at(glm::ivec2 place) const {
  return pixels[std::clamp(place.y, 0, size.y - 1) * size.x + std::clamp(place.x, 0, size.x - 1)];
}

Color Picture::between(glm::dvec2 place) const {
  return bilinear([this](glm::ivec2 corner) { return at(corner); }, place);
}

Picture Picture::mapped(const std::function<Color(Color)>& change) const {
  return {size, [&](glm::ivec2 place) { return change(at(place)); }};
}

Color Picture::mean() const {
  return std::accumulate(pixels.begin(), pixels.end(), Color{0}) / static_cast<double>(pixels.size());
}

double luminance(Color color) {
  return glm::dot(color, {0.2126, 0.7152, 0.0722});
}

Color encoded(Color linear) {
  for (int c = 0; c < 3; ++c)
    linear[c] = linear[c] <= 0.0031308 ? 12.92 * linear[c] : 1.055 * std::pow(linear[c], 1 / 2.4) - 0.055;
  return linear;
}

Color decoded(Color srgb) {
  for (int c = 0; c < 3; ++c)
    srgb[c] = srgb[c] <= 0.04045 ? srgb[c] / 12.92 : std::pow((srgb[c] + 0.055) / 1.055, 2.4);
  return srgb;
}

Color pbr_neutral(Color color) {
  constexpr double start = 0.8 - 0.04;
  const double least = -peak_of(-color);
  color -= least < 0.08 ? least - least * least / (4 * 0.04) : 0.04;
  const double peak = peak_of(color);
  if (peak < start) return color;
  const double compressed = 1 - std::pow(1 - start, 2) / (peak + 1 - 2 * start);
  return glm::mix(color * compressed / peak, Color{compressed}, 1 - 1 / (0.15 * (peak - compressed) + 1));
}

Color aces(Color color) {
  const glm::dmat3 in{0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777};
  const glm::dmat3 out{1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602};
  const Color v = in * color;
  return glm::clamp(
      out * ((v * v + 0.0245786 * v - 0.000090537) / (0.983729 * v * v + 0.432951 * v + 0.238081)), 0.0, 1.0);
}

Color agx(Color color) {
  const glm::dmat3 inset{0.842479062253094,  0.0423282422610123, 0.0423756549057051,
                         0.0784335999999992, 0.878468636469772,  0.0784336,
                         0.0792237451477643, 0.0791661274605434, 0.879142973793104};
  constexpr double lowest = -12.47393;
  constexpr double highest = 4.026069;
  const Color x = (glm::clamp(glm::log2(inset * color), lowest, highest) - lowest) / (highest - lowest);
  Color curve{0};
  for (double power = 0; const double factor : {-0.00232, 0.1191, 0.4298, -6.868, 31.96, -40.14, 15.5})
    curve += factor * glm::pow(x, Color{power++});
  return glm::pow(glm::clamp(glm::inverse(inset) * curve, 0.0, 1.0), Color{2.2});
}

Picture bloom(const Picture& picture, const Bloom& settings) {
  const Picture light = picture.mapped([&](Color color) {
    const double peak = peak_of(color);
    const double knee = settings.threshold * settings.knee;
    const double past = peak - settings.threshold;
    const double over = std::abs(past) < knee ? std::pow(past + knee, 2) / (4 * knee) : std::max(past, 0.0);
    return over == 0 ? Color{0} : color / peak / (1 / over + 1 / settings.limit);
  });
  const Picture sum = glow(halved(light), std::log2(1080.0 / picture.size.y), 1, settings.scatter);
  const Picture inner{sum.size - 2 * glow_margin,
                      [&](glm::ivec2 place) { return sum.at(place + glow_margin); }};
  return {picture.size, [&](glm::ivec2 place) {
            const Color scattered = inner.between((glm::dvec2{place} + 0.5) / 2.0 - 0.5);
            return picture.at(place) + settings.intensity * (scattered - light.at(place));
          }};
}

double exposure_for(const Picture& picture, double target, double low, double high) {
  std::vector<double> stops;
  for (const Color color : picture.pixels)
    if (luminance(color) > 0) stops.push_back(std::log2(luminance(color)));
  std::ranges::sort(stops);
  const auto at = [&](double share) {
    return stops.begin() + std::lround(share * static_cast<double>(stops.size()));
  };
  return std::log2(target) -
         std::accumulate(at(low), at(high), 0.0) / static_cast<double>(at(high) - at(low));
}

Picture vignette(const Picture& picture, double intensity, double radius, Color tint) {
  return {picture.size, [&](glm::ivec2 place) {
            const double distance =
                glm::length((glm::dvec2{place} + 0.5) / glm::dvec2{picture.size} - 0.5) / std::sqrt(0.5);
            return picture.at(place) *
                   glm::mix(Color{1}, tint,
                            intensity * glm::smoothstep(radius * radius, 1.0, distance * distance));
          }};
}

Picture gaussian(const Picture& picture, double sigma) {
  const auto along = [&](const Picture& from, int axis) {
    return Picture{from.size, [&](glm::ivec2 place) {
                     glm::dvec4 sum{0};
                     const int reach = static_cast<int>(5 * sigma) + 1;
                     glm::ivec2 other = place;
                     for (other[axis] = std::max(place[axis] - reach, 0);
                          other[axis] < std::min(place[axis] + reach + 1, from.size[axis]); ++other[axis])
                       sum += glm::dvec4{from.at(other), 1} *
                              std::exp(-0.5 * std::pow((other[axis] - place[axis]) / sigma, 2));
                     return Color{sum} / sum.w;
                   }};
  };
  return along(along(picture, 0), 1);
}

Picture fxaa(const Picture& picture, double threshold, double subpixel) {
  const Picture lumas =
      picture.mapped([](Color color) { return Color{std::sqrt(std::clamp(luminance(color), 0.0, 1.0))}; });
  const auto smoothed = [&](glm::ivec2 place) {
    const auto luma = [&](glm::dvec2 offset) { return lumas.between(glm::dvec2{place} + offset).x; };
    const double own = luma({0, 0});
    const auto [lowest, highest] =
        std::minmax({own, luma({-1, 0}), luma({1, 0}), luma({0, -1}), luma({0, 1})});
    if (highest - lowest < std::max(threshold * 0.375, threshold * highest)) return picture.at(place);

    const auto curvature = [&](glm::dvec2 axis) {
      double sum = 0;
      for (const double side : {-1, 0, 0, 1}) {
        const glm::dvec2 middle = side * (1.0 - axis);
        sum += std::abs(luma(middle - axis) + luma(middle + axis) - 2 * luma(middle));
      }
      return sum;
    };
    const glm::dvec2 along =
        curvature({0, 1}) + 1e-5 >= curvature({1, 0}) ? glm::dvec2{1, 0} : glm::dvec2{0, 1};
    glm::dvec2 across = 1.0 - along;
    if (std::abs(luma(-across) - own) >= std::abs(luma(across) - own)) across = -across;
    const double edge = luma(across / 2.0);
    const auto end = [&](double way) {
      for (const double distance : {1, 2, 4, 6, 10})
        if (std::abs(luma(across / 2.0 + way * distance * along) - edge) >= std::abs(edge - own) / 2)
          return distance;
      return 18.0;
    };
    const double nearer = end(-1) < end(1) ? -end(-1) : end(1);
    const bool turns_away = (luma(across / 2.0 + nearer * along) < edge) != (own < edge);
    const double coverage = turns_away ? 0.5 - std::abs(nearer) / (end(-1) + end(1)) : 0;

    const double corners = luma({-0.5, -0.5}) + luma({0.5, -0.5}) + luma({-0.5, 0.5}) + luma({0.5, 0.5});
    const double speck = glm::smoothstep(0.0, highest - lowest, std::abs((corners - own) / 3 - own));
    return picture.between(glm::dvec2{place} + across * std::max(coverage, speck * speck * subpixel));
  };
  return {picture.size, smoothed};
}

Color tetrahedral(const std::function<Color(Color)>& table, int size, Color color) {
  const double cells = size - 1;
  const Color position = glm::clamp(color, 0.0, 1.0) * cells;
  Color corner = glm::min(glm::floor(position), cells - 1);
  const Color fraction = position - corner;
  std::array axes{0, 1, 2};
  std::ranges::sort(axes, {}, [&](int axis) { return -fraction[axis]; });
  Color result = table(corner / cells);
  for (const int axis : axes) {
    const Color before = table(corner / cells);
    corner[axis] += 1;
    result += (table(corner / cells) - before) * fraction[axis];
  }
  return result;
}

}  // namespace baton::test::reference
