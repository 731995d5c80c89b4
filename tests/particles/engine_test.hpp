#pragma once

#include <numeric>

#include <glm/ext/matrix_clip_space.hpp>

#include <baton/engine/engine.hpp>

#include "support/contexts.hpp"
#include "support/errors.hpp"
#include "support/glm_printing.hpp"

namespace baton::test {

using Particles = std::vector<ParticleState>;

/// A picture's linear pixels, from the bottom row up.
struct Pixels {
  explicit Pixels(const render::Texture& texture)
      : width{texture.size().x}, values{texture.read<glm::vec4>()} {}

  glm::vec3 at(unsigned x, unsigned y) const { return values.at(std::size_t{y} * width + x); }
  glm::dvec3 sum() const {
    return std::accumulate(values.begin(), values.end(), glm::dvec3{0},
                           [](glm::dvec3 total, glm::dvec3 value) { return total + value; });
  }
  /// Of one channel's light, in pixels.
  glm::dvec2 centre(int channel) const {
    glm::dvec2 moment{0};
    for (std::size_t i = 0; i < values.size(); ++i)
      moment += (glm::dvec2{i % width, i / width} + 0.5) * double{values[i][channel]};
    return moment / sum()[channel];
  }
  bool operator==(const Pixels&) const = default;

  unsigned width;
  std::vector<glm::vec4> values;
};

inline std::vector<glm::vec3> positions(const Particles& particles) {
  std::vector<glm::vec3> all(particles.size());
  std::ranges::transform(particles, all.begin(), &ParticleState::position);
  return all;
}

/// An engine whose files are `files`, and a picture on which one metre is one pixel.
template <class Base = GlTest>
class EngineFixture : public Base {
 protected:
  static constexpr glm::uvec2 size{64, 64};

  /// It looks along -z, and sees z from 10 to -10.
  static Camera flat_camera() { return {.projection = glm::ortho<float>(0, size.x, 0, size.y, -10, 10)}; }

  Engine& engine() { return engine_ ? *engine_ : restart({}); }
  /// It starts an `Interop` of its own only if `is_apart`, which takes a second on a GPU.
  Engine& restart(EngineOptions options, bool is_apart = false) {
    options.read_file = [this](const std::filesystem::path& path) {
      return files.contains(path) ? files.at(path) : read_file(path);
    };
    return is_apart ? engine_.emplace(this->gl, std::move(options))
                    : engine_.emplace(Base::best_interop(), std::move(options));
  }

  /// Replaces what is playing. `keys` follow `[[emitter]]`, and that emitter is called "e".
  Instance play(const std::string& keys, const Transform& transform = {}) {
    engine().unload(effect);
    effect = engine().load(parse_scene("[[emitter]]\nname = 'e'\n" + keys));
    const Instance instance = engine().spawn(effect, transform);
    engine().advance(0);
    return instance;
  }
  Particles particles(std::string_view emitter = "e") { return engine().read_particles(effect, emitter); }
  Particles after(double seconds) {
    engine().advance(seconds);
    return particles();
  }
  EmitterStatistics counts(std::size_t emitter = 0) {
    engine().wait_for_reports();
    return engine().statistics(effect).value_or(Statistics{}).emitters.at(emitter);
  }
  Pixels shoot(Frame frame = {.camera = flat_camera()}) {
    frame.output = picture;
    engine().frame(frame);
    return Pixels{picture};
  }

  std::map<std::filesystem::path, std::string> files;
  Effect effect;
  const render::Texture picture{this->gl, {.size = size, .format = render::Format::rgba32f}};

 private:
  std::optional<Engine> engine_;
};

using EngineTest = EngineFixture<>;

/// A closed cube from -1 to 1.
inline constexpr const char* cube_obj =
    "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
    "f 1 4 3 2\nf 5 6 7 8\nf 1 2 6 5\nf 4 8 7 3\nf 1 5 8 4\nf 2 3 7 6\n";

}  // namespace baton::test
