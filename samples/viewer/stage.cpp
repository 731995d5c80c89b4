#include "stage.hpp"

#include <fmt/core.h>

#include <baton/core/error.hpp>

namespace baton::viewer {
namespace {

const compute::DeviceInfo& device_of(const Engine& engine) {
  return engine.interop().context().device().info();
}

// What keeps a window smooth. Integrated GPUs count their units differently, so they get one figure.
double particles_for(const compute::DeviceInfo& device) {
  if (device.kind == compute::DeviceKind::cpu) return 150'000.0 * device.compute_units;
  return device.shares_host_memory ? 1e6 : 120'000.0 * device.compute_units;
}

Scene scaled(const Scene& scene, std::optional<double> particles, const compute::DeviceInfo& device) {
  const double population = particles ? splat_population(scene) : 0;
  if (!particles || population == 0) return scene;
  return with_density(scene, (*particles > 0 ? *particles : particles_for(device)) / population);
}

// Drivers promise memory that they lack, and a CPU device then gets the process killed.
glm::uvec2 affordable(glm::uvec2 size, render::Format format, const compute::DeviceInfo& device) {
  constexpr std::uint64_t splats_and_post = 64;
  constexpr std::uint64_t copies = 4;  // the texture, its staging, the file's pixels and its bytes
  const std::uint64_t bytes = (splats_and_post + copies * render::pixel_bytes(format)) * size.x * size.y;
  if (bytes > device.memory_bytes)
    throw Error{ErrorCode::out_of_memory, "--size",
                fmt::format("{}x{} needs {} MiB, and {} has {} MiB", size.x, size.y, bytes >> 20, device.name,
                            device.memory_bytes >> 20)};
  return size;
}

}  // namespace

Stage::Stage(const render::Context& gl, const EngineOptions& options, const Scene& written,
             std::optional<double> particles, glm::uvec2 size, render::Format format)
    : engine{gl, options},
      picture{gl,
              {.size = affordable(size, format, device_of(engine)),
               .format = format,
               .shared = true,
               .label = "--size"}},
      scene{scaled(written, particles, device_of(engine))},
      timeline{engine, scene} {}

void Stage::frame(const SceneCamera& camera, double dt) {
  engine.frame({.dt = dt, .camera = camera.for_size(picture.size()), .output = picture});
}

std::string Stage::describe() const {
  return fmt::format("{}, route {}", device_of(engine).name, interop::route_name(engine.interop().route()));
}

}  // namespace baton::viewer
