#pragma once

#include <filesystem>
#include <optional>

#include <glm/glm.hpp>

#include <baton/render/texture.hpp>
#include <baton/render/window.hpp>

namespace samples {

/// What the samples share: a window, or with `--out FILE.png` a headless context and a file for the last
/// frame. `--frames N` ends either, and `--size WxH` is that of the picture.
class Sample {
 public:
  static constexpr float dt = 1.0f / 60;

  /// Runs `body`, and turns a wrong flag or an error into a message and an exit status.
  static int run(int argc, char** argv, void (*body)(Sample&));

  const baton::render::Context& gl() const { return gl_; }
  glm::uvec2 size() const { return flags_.size; }
  /// For an `rgba8` picture of the present size. Make it after the `Interop` or `Engine`.
  baton::render::TextureDescriptor picture() const;

  /// False at the end. A resized window changes `size`.
  bool next_frame();
  /// Of this frame, which starts at 0 and moves on by `dt`.
  float time() const { return static_cast<float>(frame_ - 1) * dt; }
  baton::render::Input input() const { return window_ ? window_->input() : baton::render::Input{}; }
  void show(const baton::render::Texture& picture) const;

 private:
  struct Flags {
    glm::uvec2 size{960, 540};
    std::optional<unsigned> frames;
    std::filesystem::path out;
  };
  static std::optional<Flags> parse(int argc, char** argv);
  Sample(Flags flags, const std::string& title);

  Flags flags_;
  std::unique_ptr<baton::render::Window> window_;
  baton::render::Context gl_;
  unsigned frame_ = 0;
};

}  // namespace samples
