#include <chrono>

#include <fmt/core.h>
#include <imgui.h>

#include <baton/core/error.hpp>
#include <baton/render/copy.hpp>

#include "commands.hpp"
#include "image_files.hpp"
#include "orbit.hpp"
#include "overlay.hpp"
#include "panels.hpp"
#include "trace.hpp"

namespace baton::viewer {
namespace {

class Player {
 public:
  explicit Player(const SceneOptions& options)
      : name_{options.file.filename()},
        trace_{options.trace},
        scene_{options},
        window_{{.size = options.size}} {
    scene_.open(window_.context(), window_.size());
    fmt::print(
        "Playing on {}.\nDrag to orbit and scroll to zoom. Space pauses, . and , step, R restarts, S takes a "
        "screenshot,\nC returns to the scene's camera, H hides the panels and Esc quits.\n",
        scene_.stage().describe());
    std::fflush(stdout);
  }

  void run(std::optional<std::uint64_t> frames) {
    using Clock = std::chrono::steady_clock;
    Clock::time_point last_frame = Clock::now();
    for (std::uint64_t frame = 0;
         frame != frames && !HeldInterruptions::is_one_waiting() && window_.next_frame(); ++frame) {
      const Clock::time_point now = Clock::now();
      show(std::chrono::duration<double>{now - std::exchange(last_frame, now)}.count());
    }
    trace_.write(scene_.stage().engine);
  }

 private:
  void show(double dt) {
    Overlay::begin_frame();
    handle_input();
    panels_.show(scene_);
    scene_.frame(window_.size(), dt, ImGui::IsAnyItemActive());
    const Stage& stage = scene_.stage();
    render::copy(stage.picture, render::Framebuffer::screen(window_.context(), window_.size()));
    Overlay::draw();

    panels_.timings.add(stage.engine.timings());
    trace_.add(stage.engine.timings());
    if (!scene_.is_seeking() && std::exchange(panels_.wants_screenshot, false)) take_screenshot();
    std::string title = "Baton: " + name_.string();
    if (scene_.paused && !scene_.is_seeking()) title += fmt::format(", paused at {:.3f} s", scene_.time());
    if (std::exchange(title_, title) != title) window_.set_title(title);
  }

  void handle_input() {
    const render::Input& input = window_.input();
    if (!ImGui::GetIO().WantCaptureMouse && (input.drag != glm::vec2{0} || input.scroll != 0))
      scene_.own_camera = orbited(scene_.camera(), input);
    if (ImGui::GetIO().WantTextInput) return;
    if (input.escape) window_.close();
    for (const char typed : input.typed) {
      const int key = std::tolower(typed);
      if (key == ' ') scene_.paused = !scene_.paused;
      if (key == '.' || key == ',') scene_.step(key == '.' ? 1 : -1);
      if (key == 'r') scene_.seek(0);
      if (key == 's') panels_.wants_screenshot = true;
      if (key == 'c') scene_.own_camera.reset();
      if (key == 'h') panels_.is_visible = !panels_.is_visible;
    }
  }

  // Into the working folder, without the panels, and never over another file.
  void take_screenshot() {
    std::filesystem::path file;
    std::error_code ignored;
    for (int number = 1; file.empty() || std::filesystem::exists(file, ignored); ++number)
      file = name_.stem() += fmt::format("-{:03}.png", number);
    try {
      const HeldInterruptions held;
      write_image(file, scene_.stage().picture);
      panels_.notice = "Saved " + file.string();
    } catch (const Error& error) {
      panels_.notice = error.what();
    }
    fmt::print("{}\n", panels_.notice);
    std::fflush(stdout);
  }

  std::filesystem::path name_;
  Trace trace_;
  LiveScene scene_;
  render::Window window_;
  Overlay overlay_{window_};
  Panels panels_;
  std::string title_;
};

}  // namespace

void play(const PlayOptions& options) {
  Player player{options.scene};
  // Ctrl-C is a way to quit, so it must not cost the trace.
  std::optional<HeldInterruptions> held;
  if (!options.scene.trace.empty()) held.emplace();
  player.run(options.frames);
}

}  // namespace baton::viewer
