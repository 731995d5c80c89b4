#include <chrono>
#include <limits>

#include <fmt/core.h>

#include "commands.hpp"
#include "image_files.hpp"
#include "interruptions.hpp"
#include "particle_csv.hpp"
#include "progress.hpp"
#include "stage.hpp"
#include "trace.hpp"

namespace baton::viewer {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view placeholder = "####";

// The first run of four or more # becomes the number, padded to as many digits.
fs::path numbered(const fs::path& out, std::uint32_t frame) {
  if (!is_sequence(out)) return out;
  std::string name = out.filename().string();
  const std::size_t first = name.find(placeholder);
  const std::size_t digits = name.find_first_not_of('#', first) - first;
  return out.parent_path() / name.replace(first, digits, fmt::format("{:0{}}", frame, digits));
}

void summarise(Stage& stage, double milliseconds_a_frame) {
  stage.engine.wait_for_reports();
  const Statistics statistics = stage.engine.statistics(stage.timeline.effect()).value_or(Statistics{});
  std::uint64_t live = 0;
  for (std::size_t i = 0; i < statistics.emitters.size(); ++i) {
    live += statistics.emitters[i].live;
    if (const std::uint64_t dropped = statistics.emitters[i].dropped; dropped != 0)
      fmt::print(stderr, "'{}' met its capacity, and dropped {} births\n", stage.scene.emitters[i].name,
                 dropped);
  }
  fmt::print(stderr, "{} particles alive at {:g} s; {:.3f} ms a frame on {}\n", live, stage.engine.time(),
             milliseconds_a_frame, stage.describe());
}

// Every frame runs, written or not: exposure and motion blur depend on those before.
// Returns the mean milliseconds of a frame, without the writing.
double run_frames(Stage& stage, const RenderOptions& options, Trace& trace) {
  const auto show = [&](double dt) {
    if (stage.timeline.update()) stage.engine.advance(0);
    stage.frame(stage.timeline.camera(), dt);
    trace.add(stage.engine.timings());
  };
  // A low frame rate must not make the particles follow their tracks more coarsely.
  const auto slices = stage.timeline.drives_particles() ? static_cast<int>(std::ceil(60 / options.fps)) : 1;
  const double dt = 1 / options.fps / slices;
  const std::uint32_t last = options.last_frame;
  const std::uint32_t first =
      is_sequence(options.out) ? options.first_frame.value_or(std::min(1u, last)) : last;

  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double, std::milli> rendering{};
  Clock::time_point start = Clock::now();
  Progress progress{last};
  for (std::uint32_t frame = 0; frame <= last; ++frame) {
    progress.show(frame);
    show(frame == last ? 0 : dt);  // a frame shows the time from before its dt
    if (frame >= first) {
      stage.picture.context().finish();
      rendering += Clock::now() - start;
      const fs::path file = numbered(options.out, frame);
      const HeldInterruptions held{file};
      write_image(file, stage.picture);
      progress.clear();
      fmt::print("{}\n", file.string());
      std::fflush(stdout);
      start = Clock::now();
    }
    for (int slice = 1; slice < slices && frame != last; ++slice) show(dt);
  }
  return rendering.count() / (last + 1);
}

}  // namespace

bool is_sequence(const fs::path& out) {
  return out.filename().string().find(placeholder) != std::string::npos;
}

void render(const RenderOptions& options) {
  const Scene scene = read_scene(options.scene.file);
  check_output(numbered(options.out, options.last_frame));
  check_output(options.dump);
  Trace trace{options.scene.trace};

  EngineOptions engine_options = options.scene.engine_options();
  engine_options.max_steps_per_frame = std::numeric_limits<unsigned>::max();
  Stage stage{render::Context::headless(),
              engine_options,
              scene,
              options.scene.particles,
              options.scene.size,
              format_for(options.out).value_or(render::Format::rgba8)};
  const double milliseconds_a_frame = run_frames(stage, options, trace);
  trace.write(stage.engine);
  if (!options.dump.empty()) {
    const std::string csv = particle_csv(stage.engine, stage.timeline.effect(), stage.scene);
    const HeldInterruptions held{options.dump};
    write_file(options.dump, csv);
  }
  summarise(stage, milliseconds_a_frame);
}

}  // namespace baton::viewer
