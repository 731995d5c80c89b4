#pragma once

#include "frame/picture_cache.hpp"
#include "particles/draw_lists.hpp"

namespace baton {

/// What the loaded effects ask of every view.
struct ViewNeeds {
  std::uint64_t splats = 0;  ///< The most that a frame can have.
  bool draw_lists = false;
  bool painting = false;      ///< Baton draws sprites, ribbons or meshes.
  bool depth_buffer = false;  ///< Meshes hide each other even if the host has no depth.
  bool depth_values = false;  ///< For soft particles.
  bool depth_in_kernels = false;
};

/// What the engine keeps for one view from frame to frame.
class ViewState {
 public:
  ViewState(render::Context gl, const interop::Interop& interop, PictureCache& pictures)
      : gl_{std::move(gl)}, interop_{interop}, pictures_{pictures} {}

  /// Checks the view and finds its textures. False if it has no pixels, as in a minimised window.
  bool resolve(const View& view, const ViewNeeds& needs);
  const device::ViewConstants& constants() const { return constants_; }

  /// For the GL stage. It clears whichever of the colour and the depth are the engine's own.
  Canvas begin_painting(const View& view);
  /// The depth as it is now, for soft particles. Null if the view has none.
  const render::Texture* copy_depth();

  /// Marks the pictures for the acquire, and makes room for the splats.
  void request_pictures(const ViewNeeds& needs, compute::Queue& queue);
  ViewInputs inputs(unsigned id, const interop::Held& held, const AbsentPicture& absent) const;
  /// After the release: shows the picture if it is for the screen.
  void present();

  /// What the draw lists were last written for.
  std::optional<GuardedFrustum> frustum;
  std::uint64_t lists_version = 0;

 private:
  using Entry = PictureCache::Entry;
  Entry* own_texture(std::optional<render::Texture>& texture, render::Format format, const char* label,
                     unsigned samples = 1);
  void check_pictures() const;

  render::Context gl_;
  const interop::Interop& interop_;
  PictureCache& pictures_;

  glm::uvec2 size_{};
  Viewport viewport_;
  device::ViewConstants constants_{};
  Entry* color_ = nullptr;
  Entry* depth_ = nullptr;
  Entry* output_ = nullptr;
  bool is_for_screen_ = false;
  bool was_painted_ = false;
  bool uses_depth_ = false;
  bool uses_splats_ = false;

  std::optional<render::Texture> own_color_;
  std::optional<render::Texture> own_depth_;
  std::optional<render::Texture> own_output_;
  std::optional<render::Texture> depth_values_;
  std::optional<SplatTarget> splats_;

  struct Target {
    render::Texture color;
    std::optional<render::Texture> depth;
    render::Framebuffer framebuffer;
  };
  std::optional<Target> target_;
  std::optional<render::Framebuffer> screen_;
};

}  // namespace baton
