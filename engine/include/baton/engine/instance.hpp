#pragma once

#include <cstdint>
#include <optional>

#include <glm/gtc/quaternion.hpp>

namespace baton {

/// A loaded scene's emitters. The handle is harmless once the effect is unloaded.
struct Effect {
  std::uint32_t id = 0;
  bool operator==(const Effect&) const = default;
};

/// One playing copy of an effect. The handle is harmless once the instance is gone.
struct Instance {
  Effect effect = {};
  std::uint32_t id = 0;
  bool operator==(const Instance&) const = default;
};

/// An instance's place in the world.
struct Transform {
  Transform() = default;
  Transform(float x, float y, float z) : position{x, y, z} {}
  Transform(glm::vec3 at, glm::quat turned = {1, 0, 0, 0}, float scaled = 1)
      : position{at}, rotation{turned}, scale{scaled} {}
  /// Throws `invalid_argument` for a matrix that shears, mirrors or scales unevenly.
  Transform(const glm::mat4& matrix);

  glm::vec3 position{0};
  glm::quat rotation{1, 0, 0, 0};
  float scale = 1;
};

/// What can differ between the instances of an effect, and change at any time.
struct InstanceSettings {
  float rate = 1;        ///< Scales `rate` and `rate_over_distance`.
  glm::vec4 tint{1};     ///< Multiplies the colour.
  bool emitting = true;  ///< While false, there are no births but those of `emit` and of sub-emitters.
};

/// How an instance starts and ends.
struct SpawnOptions {
  InstanceSettings settings = {};
  /// By default each spawn of an effect takes the next one from the engine's seed.
  std::optional<std::uint32_t> seed = {};
  /// Removes the instance once its emitters have ended and its last particle has died.
  bool remove_when_done = false;
};

}  // namespace baton
