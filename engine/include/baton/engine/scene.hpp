#pragma once

#include <cstdint>
#include <optional>

#include <baton/core/files.hpp>
#include <baton/engine/camera.hpp>
#include <baton/engine/modifier.hpp>
#include <baton/engine/post_effect.hpp>
#include <baton/engine/track.hpp>

namespace baton {

/// Whether particles stay behind in the world, or move with their instance.
enum class Space { world, local };
/// `trail` happens in every step of a particle's life.
enum class Trigger { birth, death, collision, trail };
/// How an emitter's particles are drawn: see docs/particles.md.
enum class Draw { splat, sprite, ribbon, mesh, exported, none };
/// With `alpha`, particles are sorted from back to front.
enum class Blend { additive, alpha };
/// What a sprite or a mesh turns to follow.
enum class Align { camera, velocity };

/// So many births at once, at a time in the emitter's own seconds.
struct Burst {
  double time = 0;
  std::uint32_t count = 0;
  Origin origin = {};
};

/// One kind of particle. The members are the keys of `[[emitter]]`, which docs/scene-reference.md describes.
struct Emitter {
  std::string name = {};

  double rate = 0;
  double rate_over_distance = 0;
  std::vector<Burst> bursts = {};
  double delay = 0;
  double duration = 0;  ///< 0 is for ever.
  bool loop = false;
  double prewarm = 0;
  std::uint32_t capacity = 0;  ///< For each instance. 0 is as many as can be alive at once.
  float compact_range = 0;     ///< 0 keeps the state in full floats.
  float compact_speed = 32;

  std::string parent = {};
  Trigger on = Trigger::death;
  std::uint32_t count = 1;
  std::vector<Trigger> report = {};

  Interval lifetime = 1;
  Space space = Space::world;
  glm::vec3 position{0};
  Block shape{"point"};
  glm::vec3 velocity{0};
  Interval speed = 0;
  float inherit_velocity = 0;
  std::vector<Block> initializers = {};
  std::vector<Block> forces = {};
  std::vector<Block> colliders = {};

  Gradient color{glm::vec4{1}};
  Gradient palette{glm::vec4{1}};
  Interval size = 0.1f;
  Curve size_over_life{1};
  Interval rotation = 0;
  Interval spin = 0;
  Curve spin_over_life{1};
  std::vector<Block> appearance = {};

  Draw draw = Draw::splat;
  Blend blend = Blend::additive;
  Align align = Align::camera;
  float stretch = 0;
  float softness = 0;
  std::string texture = {};
  glm::uvec2 frames{1, 1};
  float frame_rate = 0;
  std::uint32_t strands = 1;
  std::string mesh = {};
  std::vector<std::string> exports = {};
  std::uint32_t export_vertices = 4;

  Origin origin = {};
};

/// What a scene file holds. Its values are checked when an engine loads it.
struct Scene {
  SceneCamera camera = {};
  std::vector<Emitter> emitters = {};
  std::vector<Block> post = {};
  /// Types that the scene brings itself. They are code, so an engine loads them only if it allows that.
  std::vector<ModifierType> modifiers = {};
  std::vector<PostEffectType> post_effects = {};
  std::vector<Track> tracks = {};  ///< Like the camera, they are for a `Timeline`.
  Origin origin = {};
};

/// Throws `malformed_file` with the file, line and key. `file` names the text, and paths in it are relative
/// to that. `read` is for the files of its OpenCL code.
Scene parse_scene(std::string_view text, const std::filesystem::path& file = "scene",
                  const FileReader& read = read_file);
Scene read_scene(const std::filesystem::path& file, const FileReader& read = read_file);

/// Gives the splat emitters `factor` times the particles, each that much dimmer, so the picture keeps its
/// brightness.
Scene with_density(Scene scene, double factor);
/// About how many particles of the splat emitters are alive at once, at the most.
double splat_population(const Scene& scene);

}  // namespace baton
