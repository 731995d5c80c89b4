#include <chrono>

#include <fmt/core.h>

#include <baton/core/error.hpp>

#include "commands.hpp"
#include "orbit.hpp"

namespace baton::viewer {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

std::filesystem::file_time_type modified(const std::filesystem::path& file) {
  std::error_code ignored;  // an editor may be half way through saving it
  return std::filesystem::last_write_time(file, ignored);
}

class Player {
 public:
  Player(const SceneOptions& options, const Scene& scene)
      : options_{options},
        window_{{.size = options.size}},
        engine_{window_.context(), options.engine_options()},
        saved_{modified(options.file)} {
    show(scene);
    fmt::print("Playing on {}.\nDrag to orbit, scroll to zoom, Space to pause, R to restart, Esc to quit.\n",
               describe(engine_));
    std::fflush(stdout);
  }

  void run(std::optional<std::uint64_t> frames) {
    Clock::time_point last_frame = Clock::now();
    for (std::uint64_t frame = 0; frame != frames && window_.next_frame(); ++frame) {
      handle_input();
      const Clock::time_point now = Clock::now();
      engine_.frame({.dt = Seconds{now - std::exchange(last_frame, now)}.count(),
                     .camera = camera_.for_size(window_.size()),
                     .output = Picture::screen(window_.size())});
      ++frames_since_check_;
      if (Seconds{now - last_check_}.count() >= 0.5) check(now);
    }
  }

 private:
  void show(const Scene& scene) {
    const Effect loaded = engine_.load(options_.scaled(scene, engine_));
    if (scene.post.empty()) engine_.post().replace({});
    engine_.unload(std::exchange(effect_, loaded));
    instance_ = engine_.spawn(effect_);
    // An edit elsewhere in the file leaves the user's view alone.
    if (std::exchange(written_camera_, scene.camera) != scene.camera) camera_ = scene.camera;
  }

  void handle_input() {
    const render::Input& input = window_.input();
    orbit(camera_, input);
    if (input.escape) window_.close();
    for (const char key : input.typed) {
      if (key == ' ') engine_.set_paused(paused_ = !paused_);
      if (key != 'r' && key != 'R') continue;
      engine_.remove(instance_);
      instance_ = engine_.spawn(effect_, {}, {.seed = options_.seed});
    }
  }

  void check(Clock::time_point now) {
    std::uint64_t live = 0;
    if (const std::optional<Statistics>& statistics = engine_.statistics(effect_))
      for (const EmitterStatistics& emitter : statistics->emitters) live += emitter.live;
    const double frame_seconds =
        Seconds{now - std::exchange(last_check_, now)}.count() / std::exchange(frames_since_check_, 0);
    window_.set_title(fmt::format("Baton: {}{} | {} particles | {:.1f} ms | {}",
                                  options_.file.filename().string(), paused_ ? " (paused)" : "", live,
                                  frame_seconds * 1000, describe(engine_)));

    if (const auto saved = modified(options_.file); std::exchange(saved_, saved) == saved) return;
    try {
      show(read_scene(options_.file));
    } catch (const Error& error) {
      fmt::print(stderr, "baton: {}\n", error.what());
    }
  }

  const SceneOptions& options_;
  render::Window window_;
  Engine engine_;
  std::filesystem::file_time_type saved_;
  Effect effect_;
  Instance instance_;
  SceneCamera written_camera_;
  SceneCamera camera_;
  bool paused_ = false;
  Clock::time_point last_check_ = Clock::now();
  int frames_since_check_ = 0;
};

}  // namespace

void play(const PlayOptions& options) {
  Player{options.scene, read_scene(options.scene.file)}.run(options.frames);
}

}  // namespace baton::viewer
