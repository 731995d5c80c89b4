#include "post/surveys.hpp"

#include <algorithm>
#include <cmath>

#include "post/layouts.hpp"

namespace baton::post {
namespace {

using Launches = std::vector<SurveyLaunch>;

glm::ivec2 shrunk(glm::ivec2 size, int factor) {
  return (size + factor - 1) / factor;
}

std::size_t area(glm::ivec2 size) {
  return static_cast<std::size_t>(size.x) * size.y;
}

double height_ratio(glm::ivec2 size) {
  return size.y / double{device::REFERENCE_HEIGHT};
}

std::size_t plan_bloom(glm::ivec2 size, const glm::vec4* /*values*/, Launches& launches) {
  const int last = std::max(static_cast<int>(std::ceil(std::log2(height_ratio(size)))) + device::BLOOM_OCTAVES, 0);
  launches.push_back({0, shrunk(size, 2), {device::BLOOM_DOWN_WIDTH, device::BLOOM_DOWN_HEIGHT}});
  int start = 0;
  for (int level = 1; level <= last; ++level) {
    launches.push_back({1, shrunk(size, 2 << level), {}, {level, start}});
    start += static_cast<int>(area(shrunk(size, 1 << level)));
  }
  launches.push_back({2, shrunk(size, 2), {device::BLOOM_UP_WIDTH, device::BLOOM_UP_HEIGHT}, {last, start}});
  return (start + area(shrunk(size, 2 << last))) * sizeof(glm::vec4) / 2;
}

std::size_t plan_auto_exposure(glm::ivec2 size, const glm::vec4* /*values*/, Launches& launches) {
  constexpr double samples = 100'000;
  const int stride = std::max(static_cast<int>(std::sqrt(static_cast<double>(area(size)) / samples)), 1);
  launches.push_back({0, shrunk(size, stride), glm::ivec2{device::EXPOSURE_TILE}, {stride, 0}});
  launches.push_back({1, {1, 1}, {1, 1}});
  return sizeof(glm::vec4) + device::EXPOSURE_BINS * sizeof(std::uint32_t);
}

std::size_t plan_blur(glm::ivec2 size, const glm::vec4* values, Launches& launches) {
  // With this much blur left to do on the small copy, enlarging it again is right within 1%.
  constexpr double least_sigma = 3;
  const int factor = std::max(static_cast<int>(values[0].x * height_ratio(size) / least_sigma), 1);
  const glm::ivec2 small = shrunk(size, factor);
  launches.push_back({0, {small.x, size.y}, {}, {factor, 0}});
  if (factor > 1) launches.push_back({1, small, {}, {factor, 0}});
  for (const int axis : {0, 1}) launches.push_back({2, small, {}, {factor, axis}});
  return (1 + area(small) + area({small.x, size.y})) * sizeof(glm::vec4);
}

std::size_t plan_depth_of_field(glm::ivec2 size, const glm::vec4* /*values*/, Launches& launches) {
  for (const std::size_t kernel : {0, 1}) launches.push_back({kernel, shrunk(size, 2)});
  return 2 * area(shrunk(size, 2)) * sizeof(glm::vec4);
}

}  // namespace

Survey bloom_survey() {
  return {{"first_level", "next_level", "sum_levels"}, plan_bloom, "Bloom"};
}

Survey auto_exposure_survey() {
  return {{"count_luminance", "adapt"}, plan_auto_exposure, "AutoExposure", true};
}

Survey blur_survey() {
  return {{"shrink_rows", "shrink_columns", "gaussian"}, plan_blur, "Blur"};
}

Survey depth_of_field_survey() {
  return {{"shrink", "gather_bokeh"}, plan_depth_of_field, "DepthOfField"};
}

}  // namespace baton::post
