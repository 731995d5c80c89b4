#pragma once

#include <glm/glm.hpp>

#include <baton/engine/camera.hpp>
#include <baton/render/window.hpp>

namespace baton::viewer {

/// Dragging turns the camera around its target, and scrolling moves it nearer or further.
inline SceneCamera orbited(SceneCamera camera, const render::Input& input) {
  constexpr float radians_per_pixel = 0.005f;
  constexpr float steepest = 1.55f;

  const glm::vec3 offset = camera.position - camera.target;
  const float distance = glm::clamp(glm::length(offset) * std::pow(0.9f, input.scroll), 0.05f, 1e6f);
  const float heading = std::atan2(offset.x, offset.z) - input.drag.x * radians_per_pixel;
  const float pitch =
      glm::clamp(std::atan2(offset.y, std::hypot(offset.x, offset.z)) + input.drag.y * radians_per_pixel,
                 -steepest, steepest);
  camera.position = camera.target + distance * glm::vec3{std::cos(pitch) * std::sin(heading), std::sin(pitch),
                                                         std::cos(pitch) * std::cos(heading)};
  return camera;
}

}  // namespace baton::viewer
