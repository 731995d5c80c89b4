#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <baton/core/error.hpp>
#include <baton/engine/camera.hpp>
#include <baton/engine/instance.hpp>

namespace baton {

Camera SceneCamera::for_size(glm::uvec2 picture_size) const {
  const glm::vec3 sight = target - position;
  const bool is_vertical = glm::length(glm::vec2{sight.x, sight.z}) <= 1e-6f * glm::length(sight);
  const glm::vec2 size{glm::max(picture_size, 1u)};
  constexpr float nearest = 0.01f;
  return {.view = glm::lookAt(position, target, is_vertical ? glm::vec3{0, 0, -1} : glm::vec3{0, 1, 0}),
          .projection = glm::infinitePerspective(glm::radians(fov), size.x / size.y, nearest)};
}

Transform::Transform(const glm::mat4& matrix)
    : position{matrix[3]}, scale{glm::length(glm::vec3{matrix[0]})} {
  const glm::mat3 turn = glm::mat3{matrix} / scale;
  rotation = glm::normalize(glm::quat_cast(turn));
  const glm::mat3 error = glm::mat3_cast(rotation) - turn;
  if (const float worst = glm::length(error[0]) + glm::length(error[1]) + glm::length(error[2]);
      std::isnan(worst) || worst > 1e-2f)
    throw Error{ErrorCode::invalid_argument, "transform", "may only move, turn and scale evenly"};
}

}  // namespace baton
