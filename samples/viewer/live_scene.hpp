#pragma once

#include <baton/engine/settings.hpp>

#include "stage.hpp"
#include "watched_files.hpp"

namespace baton::viewer {

/// A scene file that plays, follows its files and takes edits. After the first load, whatever goes wrong
/// becomes `error()`, and what was playing plays on.
class LiveScene {
 public:
  /// Reads the file, so that a bad one is refused before a window opens.
  explicit LiveScene(SceneOptions options);
  void open(const render::Context& gl, glm::uvec2 size);

  /// Reloads if that is due, and renders into the stage's picture. While `is_editing`, an edit that needs a
  /// reload waits.
  void frame(glm::uvec2 size, double dt, bool is_editing);
  void edit(const Setting& setting, const Value& value);
  /// A long way is covered over several frames.
  void seek(double time) { goal_ = std::max(time, 0.0); }
  /// Pauses, and moves by so many steps of 1/60 s.
  void step(int steps);

  /// The present time, or that which a seek is heading for.
  double time() const { return goal_.value_or(stage_->engine.time()); }
  bool is_seeking() const { return goal_.has_value(); }
  const std::string& error() const { return error_; }
  const std::vector<Setting>& settings() const { return settings_; }
  Stage& stage() { return *stage_; }
  const SceneCamera& camera() const { return own_camera ? *own_camera : stage_->timeline.camera(); }

  bool paused = false;
  float speed = 1;
  std::optional<SceneCamera> own_camera;  ///< The user's, in place of the scene's.

 private:
  void load(const render::Context& gl, const Scene& scene, std::optional<double> particles, glm::uvec2 size);
  void reload_if_due(bool is_editing);
  bool has_outgrown_a_pool();
  void approach_goal();

  SceneOptions options_;
  WatchedFiles files_;
  Scene first_scene_;
  std::unique_ptr<Stage> stage_;
  std::vector<Setting> settings_;
  std::optional<Scene> awaiting_reload_;
  bool was_edited_ = false;
  std::optional<double> goal_;
  std::string error_;
};

}  // namespace baton::viewer
