#include <chrono>
#include <limits>

#include <fmt/core.h>

#include "commands.hpp"
#include "image_files.hpp"
#include "particle_csv.hpp"

namespace baton::viewer {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view placeholder = "####";

bool is_sequence(const fs::path& out) {
  return out.filename().string().find(placeholder) != std::string::npos;
}

// The first run of four or more # becomes the number, padded to as many digits.
fs::path numbered(const fs::path& out, std::uint32_t frame) {
  if (!is_sequence(out)) return out;
  std::string name = out.filename().string();
  const std::size_t first = name.find(placeholder);
  const std::size_t digits = name.find_first_not_of('#', first) - first;
  return out.parent_path() / name.replace(first, digits, fmt::format("{:0{}}", frame, digits));
}

void summarise(Engine& engine, Effect effect, const Scene& scene, double milliseconds_a_frame) {
  engine.wait_for_reports();
  const Statistics statistics = engine.statistics(effect).value_or(Statistics{});
  std::uint64_t live = 0;
  for (std::size_t i = 0; i < statistics.emitters.size(); ++i) {
    live += statistics.emitters[i].live;
    if (const std::uint64_t dropped = statistics.emitters[i].dropped; dropped != 0)
      fmt::print(stderr, "'{}' met its capacity, and dropped {} births\n", scene.emitters[i].name, dropped);
  }
  fmt::print(stderr, "{} particles alive at {:g} s; {:.3f} ms a frame on {}\n", live, engine.time(),
             milliseconds_a_frame, describe(engine));
}

}  // namespace

void render(const RenderOptions& options) {
  const Scene scene = read_scene(options.scene.file);
  require_writable(numbered(options.out, options.frames));
  if (!options.dump.empty()) require_writable(options.dump);

  const auto gl = render::Context::headless();
  EngineOptions engine_options = options.scene.engine_options();
  engine_options.max_steps_per_frame = std::numeric_limits<unsigned>::max();
  Engine engine{gl, engine_options};
  const render::Texture picture{gl,
                                {.size = options.scene.size,
                                 .format = format_for(options.out).value_or(render::Format::rgba8),
                                 .shared = true,
                                 .label = "--size"}};
  const Effect effect = engine.load(options.scene.scaled(scene, engine));
  engine.spawn(effect);
  engine.advance(0);

  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double, std::milli> rendering{};
  Clock::time_point start = Clock::now();
  // A frame shows the time from before its dt, so frame N shows N / fps.
  for (std::uint32_t frame = 0; frame <= options.frames; ++frame) {
    const bool is_last = frame == options.frames;
    engine.frame({.dt = is_last ? 0 : 1 / options.fps,
                  .camera = scene.camera.for_size(picture.size()),
                  .output = picture});
    if (!is_last && (frame == 0 || !is_sequence(options.out))) continue;
    gl.finish();
    rendering += Clock::now() - start;
    write_image(numbered(options.out, frame), picture);
    fmt::print("{}\n", numbered(options.out, frame).string());
    start = Clock::now();
  }
  if (!options.dump.empty()) write_file(options.dump, particle_csv(engine, effect, scene));
  summarise(engine, effect, scene, rendering.count() / (options.frames + 1));
}

}  // namespace baton::viewer
