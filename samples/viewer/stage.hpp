#pragma once

#include <baton/engine/timeline.hpp>

#include "scene_options.hpp"

namespace baton::viewer {

/// An engine with one scene playing in it, and the texture that shows it.
struct Stage {
  /// `particles` is as in `SceneOptions`.
  Stage(const render::Context& gl, const EngineOptions& options, const Scene& written,
        std::optional<double> particles, glm::uvec2 size, render::Format format);

  /// Shows the present time, and then moves on by `dt`.
  void frame(const SceneCamera& camera, double dt);
  /// "NVIDIA H200, route external-memory".
  std::string describe() const;

  Engine engine;
  render::Texture picture;
  Scene scene;  ///< With its particles scaled.
  Timeline timeline;
};

}  // namespace baton::viewer
