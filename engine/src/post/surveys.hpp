#pragma once

#include <span>
#include <vector>

#include "post/shape.hpp"

namespace baton::post {

/// One launch of a survey's kernel.
struct SurveyLaunch {
  std::size_t kernel = 0;  ///< Among `Survey::kernels`.
  glm::ivec2 groups{};
  glm::ivec2 step{};  ///< For `PostConstants::step`.
};

/// The launches that look over the whole picture before a built-in effect can work on single pixels. They
/// shade the picture so far for themselves, so it need not be stored.
struct Survey {
  std::vector<const char*> kernels;  ///< Only the first looks at the picture.
  /// Appends the launches for a view, given the effect's settings. Returns the bytes of memory that they
  /// need.
  std::size_t (*plan)(const Shape& shape, glm::ivec2 size, std::span<const float> settings,
                      std::vector<SurveyLaunch>& launches);
  const char* settings;  ///< The OpenCL struct of at most 8 floats, in which the effect takes its parameters.
  bool persists = false;  ///< The memory is the view's own, starts as zeros, and lasts from frame to frame.
};

Survey bloom_survey();
Survey auto_exposure_survey();
Survey blur_survey();
Survey depth_of_field_survey();

}  // namespace baton::post
