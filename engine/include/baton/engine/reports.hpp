#pragma once

#include <baton/engine/instance.hpp>
#include <baton/engine/scene.hpp>

namespace baton {

/// One emitter's counts, over all instances of its effect.
struct EmitterStatistics {
  std::uint64_t live = 0;
  std::uint64_t born = 0;
  std::uint64_t dropped = 0;  ///< Births that met a full pool.
  std::uint64_t events_lost = 0;
  /// Around the live particles' centres, in world space. Both are zero when there are none.
  glm::vec3 bounds_min{0};
  glm::vec3 bounds_max{0};
};

/// An effect's counts at one instant, over all its instances.
struct Statistics {
  double time = 0;  ///< The engine's time when they were taken.
  std::vector<EmitterStatistics> emitters;
};

/// Something that an emitter's `report` key asked for. Vectors are in world space.
struct ParticleEvent {
  Instance instance;
  std::size_t emitter = 0;  ///< Its index in the scene.
  Trigger trigger = Trigger::birth;
  double time = 0;
  glm::vec3 position{0};
  glm::vec3 velocity{0};
  glm::vec3 normal{0};  ///< Of a collision.
};

/// A live particle, in world space.
struct ParticleState {
  Instance instance;
  glm::vec3 position{0};
  glm::vec3 velocity{0};
  float age = 0;
  float lifetime = 0;
};

/// The GL buffer of an emitter with `draw = "export"`. It is valid until the next `finish`, and is 0 while
/// there is nothing to draw yet.
struct Exported {
  struct Attribute {
    std::string name;
    std::size_t offset = 0;  ///< In bytes, within a record.
    unsigned floats = 0;
  };
  /// Byte offsets: of a command for `glDrawArraysIndirect` with a vertex for each particle, of one with an
  /// instance of `export_vertices` vertices for each, and of the first record.
  static constexpr std::size_t points_command = 0;
  static constexpr std::size_t instances_command = 16;
  static constexpr std::size_t records = 64;

  unsigned buffer = 0;
  std::size_t stride = 0;
  std::span<const Attribute> attributes;
};

}  // namespace baton
