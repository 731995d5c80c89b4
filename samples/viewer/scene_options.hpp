#pragma once

#include <baton/engine/engine.hpp>

namespace baton::viewer {

/// What `play` and `render` both take.
struct SceneOptions {
  std::filesystem::path file;
  glm::uvec2 size{1280, 720};
  std::uint32_t seed = 0;
  std::optional<interop::Route> route;
  bool allow_code = false;
  /// Scales the splat emitters to this many particles. 0 is as many as suit the device.
  std::optional<double> particles;
  std::filesystem::path trace;

  EngineOptions engine_options() const {
    return {.interop = {.route = route}, .seed = seed, .allow_code = allow_code, .timings = !trace.empty()};
  }
};

}  // namespace baton::viewer
