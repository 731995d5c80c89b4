#pragma once

#include <glm/mat4x4.hpp>

namespace baton {

/// The range of clip-space depth, as in `glClipControl`.
enum class DepthRange { minus_one_to_one, zero_to_one };

/// Any projection will do: perspective, orthographic, infinite, reversed or jittered.
struct Camera {
  glm::mat4 view{1};
  glm::mat4 projection{1};
  DepthRange depth_range = DepthRange::minus_one_to_one;
  bool reversed_depth = false;  ///< Nearer things have greater depth.
};

/// The `[camera]` of a scene: a perspective view with y up.
struct SceneCamera {
  glm::vec3 position{0, 2, 8};
  glm::vec3 target{0, 2, 0};
  float fov = 50;  ///< Vertical, in degrees.

  Camera for_size(glm::uvec2 picture_size) const;
  bool operator==(const SceneCamera&) const = default;
};

}  // namespace baton
