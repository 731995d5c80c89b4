#include "post/surveys.hpp"

#include <algorithm>
#include <cmath>

#include <glm/vec4.hpp>

#include "post/layouts.hpp"

namespace baton::post {
namespace {

using Launches = std::vector<SurveyLaunch>;

std::size_t area(glm::ivec2 size) {
  return static_cast<std::size_t>(size.x) * size.y;
}

double height_ratio(glm::ivec2 size) {
  return size.y / double{device::REFERENCE_HEIGHT};
}

std::size_t plan_bloom(const Shape& shape, glm::ivec2 size, std::span<const float> /*settings*/,
                       Launches& launches) {
  const int last =
      std::max(static_cast<int>(std::ceil(std::log2(height_ratio(size)))) + device::BLOOM_OCTAVES, 0);
  const auto level_size = [&](int level) { return shrunk(size, glm::ivec2{2 << level}); };
  const auto texels = [&](int level) {
    return area(shrunk(level_size(level), {shape.lanes, 1})) * shape.lanes;
  };
  launches.push_back({0, shrunk(level_size(0), shape.down_tile)});
  for (int level = 0; level < last;) {
    // Each further level of a launch costs a wider border, which only a small level can afford.
    const int most = area(level_size(level)) < 50'000 ? 3 : 2;
    const int count = shape.is_cpu ? 1 : std::min(most, last - level);
    launches.push_back({1, shrunk(level_size(level + count), shape.last_tile_of(count)), {level, count}});
    level += count;
  }
  launches.push_back({2, shrunk(level_size(0), shape.up_tile), {last, 0}});
  std::size_t total = 0;
  for (int level = 0; level <= last; ++level) total += texels(level);
  return total * sizeof(glm::vec4) / 2;
}

std::size_t plan_auto_exposure(const Shape& shape, glm::ivec2 size, std::span<const float> /*settings*/,
                               Launches& launches) {
  constexpr int fewest_rows = 128;
  const int stride = std::max(size.y / fewest_rows, 1);
  const int rows = size.y / stride;
  launches.push_back({0, shape.groups_for_spans({size.x, rows}), {stride, rows}});
  launches.push_back({1, {1, 1}});
  return sizeof(glm::vec4) + device::EXPOSURE_BINS * sizeof(std::uint32_t);
}

std::size_t plan_blur(const Shape& shape, glm::ivec2 size, std::span<const float> settings,
                      Launches& launches) {
  // With this much blur left to do on the small copy, enlarging it again is right within 1%.
  constexpr double least_sigma = 3;
  constexpr int fewest_texels = 64;
  const int factor = std::max(std::min(static_cast<int>(settings[0] * height_ratio(size) / least_sigma),
                                       std::max(size.x, size.y) / fewest_texels),
                              1);
  const glm::ivec2 shrunken = shrunk(size, glm::ivec2{factor});
  launches.push_back({0, shape.groups_for_spans({size.x, shrunken.y}), {factor, 0}});
  if (factor > 1) launches.push_back({1, shape.groups_for_texels(shrunken), {factor, 0}});
  for (const int axis : {0, 1}) launches.push_back({2, shape.groups_for_texels(shrunken), {factor, axis}});
  return (1 + area(shrunken) + area({size.x, shrunken.y})) * sizeof(glm::vec4);
}

std::size_t plan_depth_of_field(const Shape& shape, glm::ivec2 size, std::span<const float> /*settings*/,
                                Launches& launches) {
  const glm::ivec2 shrunken = shrunk(size, {2, 2});
  launches.push_back({0, shape.groups_for_spans({size.x, shrunken.y})});
  launches.push_back({1, shape.groups_for_texels(shrunken)});
  return 2 * area(shrunken) * sizeof(glm::vec4);
}

}  // namespace

Survey bloom_survey() {
  return {{"first_level", "next_levels", "sum_levels"}, plan_bloom, "Bloom"};
}

Survey auto_exposure_survey() {
  return {{"count_luminance", "adapt"}, plan_auto_exposure, "AutoExposure", true};
}

Survey blur_survey() {
  return {{"shrink_columns", "shrink_rows", "gaussian"}, plan_blur, "Blur"};
}

Survey depth_of_field_survey() {
  return {{"shrink", "gather_bokeh"}, plan_depth_of_field, "DepthOfField"};
}

}  // namespace baton::post
