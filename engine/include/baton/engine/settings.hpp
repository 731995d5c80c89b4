#pragma once

#include <baton/engine/scene.hpp>

namespace baton {

/// One key of a scene, described well enough to build an editor from.
struct Setting {
  std::string part;        ///< "camera", "emitter.sparks" or "post".
  std::string block = {};  ///< The modifier, burst or post effect within it, if any.
  Parameter parameter;     ///< A `table` here is the name of a file.
  /// Written in full: a colour has four numbers, a range two, and a curve or gradient `[at, value]` pairs.
  Value value = {};
  bool is_whole = false;  ///< It takes whole numbers only.

  /// As a track names it: "camera.fov", "emitter.sparks.gravity.acceleration", "post.bloom.intensity".
  std::string path() const;
};

/// Every key that shapes the picture, at its default if the scene leaves it out. Types that only a host
/// knows, and the keys that name emitters, are not listed.
std::vector<Setting> settings_of(const Scene& scene);

/// Changes the key at a `Setting::path`, or throws and changes nothing. The keys of modifiers and post
/// effects are checked when the scene is loaded.
void set(Scene& scene, std::string_view path, const Value& value);

}  // namespace baton
