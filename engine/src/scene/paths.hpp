#pragma once

#include <baton/engine/scene.hpp>

namespace baton {

enum class Part { camera, emitter, post };

/// A `Setting::path`, split after its first word.
struct ScenePath {
  explicit ScenePath(std::string_view path);
  Part part;
  std::string_view rest;
};

/// A path such as "sparks.gravity.acceleration", split after the emitter's name.
struct EmitterPath {
  EmitterPath(const Scene& scene, std::string_view path);
  std::size_t index;
  std::string_view rest;
};

/// What a path calls a modifier, a post effect or a burst.
std::string_view name_in_paths(const Block& block, std::optional<Stage> stage = {});
std::string burst_name(std::size_t index);

/// `path` is a key, or the name of a modifier or burst, a dot and a key. A throw may leave a change behind.
void set_in_emitter(Emitter& emitter, std::string_view path, const Value& value);
/// Throws and changes nothing if the value is wrong.
void set_in_camera(SceneCamera& camera, std::string_view key, const Value& value);

}  // namespace baton
