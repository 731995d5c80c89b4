#pragma once

#include <baton/compute/program.hpp>

#include "image_shape.hpp"
#include "opencl.hpp"

namespace baton::interop {

/// An image of OpenCL's own that stands for a texture whose pixels come and go as a buffer of tight rows.
class PrivateImage {
 public:
  PrivateImage(const compute::Context& context, const render::Texture& texture, render::Format format);

  cl_mem native() const { return image_.native(); }
  void load(cl_command_queue queue, cl_mem rows) const;
  void store(cl_command_queue queue, cl_mem rows) const;

 private:
  // NVIDIA fails every copy between a buffer and a 1D array, so that goes by way of a 2D image.
  struct Detour {
    compute::Image flat;
    compute::Kernel to_layers;
    compute::Kernel to_rows;
  };
  void launch(cl_command_queue queue, const compute::Kernel& kernel, cl_mem from, cl_mem to) const;

  compute::Image image_;
  std::array<std::size_t, 3> region_;
  std::optional<Detour> detour_;
};

}  // namespace baton::interop
