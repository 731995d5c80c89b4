#pragma once

#include <baton/engine/engine.hpp>

namespace baton::test {

/// An engine that plays splats and sprites under a tone curve, into a small picture.
struct SmallShow {
  static constexpr glm::uvec2 size{32, 24};
  static constexpr std::string_view scene = R"(
      [[emitter]]
      burst = [{ time = 0, count = 300 }]
      position = [0, 2, 0]
      speed = [5, 40]

      [[emitter]]
      burst = [{ time = 0, count = 20 }]
      position = [0, 2, 0]
      speed = [5, 40]
      size = 1
      draw = "sprite"

      [[post]]
      type = "tonemap")";

  SmallShow(const render::Context& gl, EngineOptions options)
      : engine{gl, std::move(options)}, picture{gl, {.size = size, .format = render::Format::rgba32f}} {
    engine.spawn(engine.load(parse_scene(scene)));
  }

  /// Plays on, and gives the last picture.
  std::vector<glm::vec4> play(int frames) {
    for (int frame = 0; frame < frames; ++frame)
      engine.frame({.dt = 1.0 / 60, .camera = SceneCamera{}.for_size(size), .output = picture});
    return picture.read<glm::vec4>();
  }

  Engine engine;
  render::Texture picture;
};

}  // namespace baton::test
