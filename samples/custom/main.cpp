// A force and a post effect of the host's own. Each is a few lines of OpenCL that Baton fuses with its own,
// and a scene then names them like any other.
#include <iostream>

#include <baton/engine/engine.hpp>

#include "sample.hpp"

namespace {

using namespace baton;

// Lorenz's flow as a wind, with his z for our y.
constexpr const char* lorenz_source = R"(
void lorenz_force(Particle* particle, Forces* forces, float rho, float pace) {
  const float3 p = particle->position.xzy;
  const float3 flow = (float3)(10 * (p.y - p.x), p.x * (rho - p.z) - p.y, p.x * p.y - 8 * p.z / 3);
  const float grip = 100;
  forces->acceleration += grip * pace * flow.xzy;
  forces->drag += grip;
})";

constexpr const char* scanlines_source = R"(
float3 scanlines_effect(float3 color, const Pixel* pixel, float depth) {
  return pixel->at.y % 3 == 0 ? color * (1 - depth) : color;
})";

constexpr const char* butterfly = R"(
[camera]
position = [48, 26, -48]
target = [0, 25, 0]
fov = 45

[[emitter]]
name = "dust"
rate = 8000
lifetime = 12
prewarm = 6
position = [0, 25, 0]
shape = { type = "box", size = [16, 8, 16] }
size = 0.09
color = [[0, [0.1, 0.4, 1, 0]], [0.2, [0.1, 0.4, 1, 1]], [0.6, [1, 0.3, 0.1, 1]], [1, [1, 0.3, 0.1, 0]]]
force = [{ type = "lorenz", pace = [0.15, 0.2] }]
appearance = [{ type = "coverage" }]

[[post]]
type = "bloom"
[[post]]
type = "tonemap"
[[post]]
type = "scanlines"
)";

void flutter(samples::Sample& sample) {
  Engine effects{sample.gl()};
  effects.add_modifier(
      {.name = "lorenz",
       .stage = Stage::force,
       .source = lorenz_source,
       .parameters = {{"rho", ParameterKind::number, 28}, {"pace", ParameterKind::interval, 0.1}}});
  effects.post().add_effect({.name = "scanlines",
                             .source = scanlines_source,
                             .parameters = {{"depth", ParameterKind::number, 0.6, {0, 1}}}});
  const Scene scene = parse_scene(butterfly);
  const Effect effect = effects.load(scene);
  effects.spawn(effect);

  render::Texture picture{sample.gl(), sample.picture()};
  while (sample.next_frame()) {
    effects.set(effect, "dust.lorenz.rho", 28 + 3 * std::sin(sample.time() / 2));  // compiles nothing
    picture.resize(sample.size());
    effects.frame(
        {.dt = samples::Sample::dt, .camera = scene.camera.for_size(sample.size()), .output = picture});
    sample.show(picture);
  }

  const std::vector<ParticleState> dust = effects.read_particles(effect, "dust");
  double height = 0;
  for (const ParticleState& mote : dust) height += mote.position.y / static_cast<double>(dust.size());
  std::cout << "height " << height << " on average\n";
}

}  // namespace

int main(int argc, char** argv) {
  return samples::Sample::run(argc, argv, flutter);
}
