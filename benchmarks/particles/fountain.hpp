#pragma once

#include <array>

#include <baton/engine/scene.hpp>

namespace baton::bench {

inline constexpr double frame_seconds = 1.0 / 60;

/// The effect that every contender plays: a ball of births under gravity and drag, over a ground plane.
struct Fountain {
  double population = 0;  ///< Alive at once, on average.
  Interval lifetime{2, 4};
  Interval speed{1, 4};
  glm::vec3 velocity{0, 6, 0};
  float radius = 0.3f;
  float drag = 0.4f;
  float bounce = 0.6f;
  /// At birth, half way and at death.
  std::array<glm::vec4, 3> colors{{{4, 2, 0.5, 1}, {1, 0.2, 0.4, 1}, {0.1, 0.2, 1, 0}}};

  double rate() const { return 2 * population / (lifetime.min + lifetime.max); }
  std::uint32_t capacity() const { return static_cast<std::uint32_t>(std::ceil(rate() * lifetime.max)) + 1; }
  void dim(double factor) {
    for (glm::vec4& color : colors) color.a *= static_cast<float>(factor);
  }

  Emitter emitter() const {
    return {.name = "fountain",
            .rate = rate(),
            .capacity = capacity(),
            .lifetime = lifetime,
            .shape = {"sphere", {{"radius", radius}}},
            .velocity = velocity,
            .speed = speed,
            .forces = {{"gravity"}, {"drag", {{"coefficient", drag}}}},
            .colliders = {{"plane", {{"bounce", bounce}}}},
            .color = Gradient{{{0, colors[0]}, {0.5, colors[1]}, {1, colors[2]}}}};
  }
};

/// One playing copy of a fountain.
struct Placement {
  std::size_t fountain = 0;
  std::uint32_t seed = 0;
  glm::vec3 position{0, 1, 0};
};

}  // namespace baton::bench
