#pragma once

#include <baton/engine/engine.hpp>

namespace baton {

/// Plays one instance of a scene, with its camera and its `[[track]]` keyframes, on the engine's clock.
/// The engine must stay where it is, and outlive this.
class Timeline {
 public:
  /// Loads and spawns the scene, with room for the most particles that its tracks ask for. Every key is
  /// checked here, and a wrong one throws with its place.
  Timeline(Engine& engine, const Scene& scene);
  Timeline(const Timeline&) = delete;
  Timeline& operator=(const Timeline&) = delete;
  /// Unloads the effect.
  ~Timeline();

  /// Call it before each frame: gives every tracked setting its value at `Engine::time`. True if an emitter
  /// changed; its sprites show that a frame late, unless `Engine::advance(0)` follows.
  bool update();
  /// `Engine::seek`, with the tracks followed step by step.
  void seek(double time);
  /// Changes the key at a `Setting::path`, as `Engine::set` and `PostChain::set` do.
  void set(std::string_view path, const Value& value);

  /// The value that a track last gave the setting. Null if it has no track.
  const Value* tracked(std::string_view path) const;
  /// Whether a track changes an emitter.
  bool drives_particles() const;
  /// The time of the last key.
  double duration() const;
  const SceneCamera& camera() const { return camera_; }
  Effect effect() const { return effect_; }

 private:
  struct Channel {
    Track track;
    bool is_whole = false;
    double position = -1;  ///< Among the keys, when it was last applied.
    Value value = {};
  };

  void add(const Track& track, bool is_whole);
  bool apply(double time);

  Engine& engine_;
  SceneCamera camera_;
  Effect effect_;
  std::vector<Channel> channels_;
};

}  // namespace baton
