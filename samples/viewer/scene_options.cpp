#include "scene_options.hpp"

#include <fmt/core.h>

namespace baton::viewer {
namespace {

// What keeps a window smooth. Integrated GPUs count their units differently, so they get one figure.
double particles_for(const compute::DeviceInfo& device) {
  if (device.kind == compute::DeviceKind::cpu) return 150'000.0 * device.compute_units;
  return device.shares_host_memory ? 1e6 : 120'000.0 * device.compute_units;
}

}  // namespace

EngineOptions SceneOptions::engine_options() const {
  return {.interop = {.route = route}, .seed = seed, .allow_code = allow_code};
}

Scene SceneOptions::scaled(const Scene& scene, const Engine& engine) const {
  const double population = splat_population(scene);
  if (!particles || population == 0) return scene;
  const double wanted =
      *particles > 0 ? *particles : particles_for(engine.interop().context().device().info());
  return with_density(scene, wanted / population);
}

std::string describe(const Engine& engine) {
  const interop::Interop& interop = engine.interop();
  return fmt::format("{}, route {}", interop.context().device().info().name,
                     interop::route_name(interop.route()));
}

}  // namespace baton::viewer
