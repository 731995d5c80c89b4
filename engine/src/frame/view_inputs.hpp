#pragma once

#include <variant>

#include <baton/compute/queue.hpp>
#include <baton/engine/camera.hpp>

#include "frame/device_layouts.hpp"

namespace baton {

class Profiler;

/// Whether kernels take pictures as buffers on this device. Programs get it as `PICTURES_ARE_BUFFERS`.
bool pictures_are_buffers(const compute::Device& device);

/// A picture as a kernel takes it, while OpenCL holds it. An absent one has a stand-in to pass.
struct HeldPicture {
  compute::Argument memory;
  device::PictureLayout layout{};

  bool is_present() const { return layout.format != device::PICTURE_ABSENT; }
};

/// What is passed for a picture that a view lacks, or to launch a kernel before there is one.
class AbsentPicture {
 public:
  explicit AbsentPicture(const compute::Context& context);
  HeldPicture held() const;

 private:
  std::variant<compute::Buffer<std::byte>, compute::Image> memory_;
};

/// The sums of `kernels/engine/splats.cl`. They are zeros between frames, whatever the size of the view.
struct SplatTarget {
  SplatTarget(compute::Queue& queue, std::size_t pixels);
  std::size_t pixels() const { return sums.size() / 2; }
  compute::Buffer<std::uint64_t> sums;
  compute::Buffer<std::uint64_t> spill;
};

/// One view as the OpenCL stage sees it.
struct ViewInputs {
  unsigned id = 0;
  device::ViewConstants constants{};
  HeldPicture color;
  HeldPicture depth;
  HeldPicture output;                   ///< May be the same memory as `color`.
  const SplatTarget* splats = nullptr;  ///< Null while no effect has splats.
};

/// Throws `invalid_argument` unless the camera's matrices can be inverted. The depth is left absent.
device::ViewConstants view_constants(const Camera& camera, glm::uvec2 size);

/// What the post chain is given for each view. It must take the splats, which clears them.
struct PostFrame {
  const ViewInputs& view;
  double dt;          ///< Of the simulation: 0 while paused.
  std::int64_t tick;  ///< The time shown, as a seed for noise.
  Profiler* profiler = nullptr;
};

}  // namespace baton
