#include "frame/view_inputs.hpp"

#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>

#include <baton/compute/algorithms/kernel_shape.hpp>
#include <baton/core/error.hpp>

namespace baton {
namespace {

std::variant<compute::Buffer<std::byte>, compute::Image> one_pixel(const compute::Context& context) {
  if (pictures_are_buffers(context.device()))
    return compute::Buffer<std::byte>{context, {.count = sizeof(glm::vec4), .label = "absent picture"}};
  return compute::Image{context, {.width = 1, .height = 1, .label = "absent picture"}};
}

}  // namespace

bool pictures_are_buffers(const compute::Device& device) {
  return compute::kernel_shape(device) == compute::KernelShape::cpu;
}

AbsentPicture::AbsentPicture(const compute::Context& context) : memory_{one_pixel(context)} {}

HeldPicture AbsentPicture::held() const {
  return {std::visit([](const auto& memory) { return compute::Argument::of(memory); }, memory_)};
}

SplatTarget::SplatTarget(compute::Queue& queue, std::size_t pixels)
    : sums{queue.context(), {.count = 2 * pixels, .label = "splats"}},
      spill{queue.context(), {.count = 3 * pixels, .label = "splats"}} {
  queue.fill(sums, 0);
  queue.fill(spill, 0);
}

device::ViewConstants view_constants(const Camera& camera, glm::uvec2 size) {
  const glm::dmat4 to_clip = glm::dmat4{camera.projection} * glm::dmat4{camera.view};
  const glm::dmat4 from_clip = glm::inverse(to_clip);
  device::ViewConstants constants{};
  for (int column = 0; column < 4; ++column) {
    constants.to_clip[column] = to_clip[column];
    constants.from_clip[column] = from_clip[column];
    if (!std::isfinite(glm::length(from_clip[column])))
      throw Error{ErrorCode::invalid_argument, "camera", "its matrices hold a NaN, or cannot be inverted"};
  }
  constants.width = static_cast<int>(size.x);
  constants.height = static_cast<int>(size.y);
  constants.half_width = static_cast<float>(size.x) / 2;
  constants.half_height = static_cast<float>(size.y) / 2;
  constants.lowest_z = camera.depth_range == DepthRange::zero_to_one ? 0 : -1;
  constants.depth_sign = camera.reversed_depth ? -1 : 1;

  // The projection says which way the camera looks: along -z in a right-handed view, +z in a left-handed one.
  const glm::mat4& projection = camera.projection;
  const float towards = projection[2][3] != 0 ? projection[2][3] : projection[2][2] * constants.depth_sign;
  constants.depth_plane = glm::row(camera.view, 2) * (towards < 0 ? -1.0f : 1.0f);
  return constants;
}

}  // namespace baton
