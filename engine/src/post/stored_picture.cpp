#include "post/stored_picture.hpp"

#include <glm/common.hpp>

namespace baton::post {

bool reserve_bytes(std::optional<compute::Buffer<std::byte>>& buffer, const compute::Context& context,
                   std::size_t bytes) {
  if (buffer && buffer->size() >= bytes) return false;
  buffer.emplace(context, compute::BufferDescriptor{.count = bytes, .label = "post-processing"});
  return true;
}

HeldPicture StoredPicture::reserve(const compute::Context& context, glm::ivec2 size, bool is_wide) {
  const device::PictureLayout layout{0, 0, size.x,
                                     is_wide ? device::PICTURE_RGBA32F : device::PICTURE_RGBA16F};
  if (pictures_are_buffers(context.device()))
    reserve_bytes(buffer_, context, sizeof(glm::vec4) / (is_wide ? 1 : 2) * size.x * size.y);
  if (buffer_) return {compute::Argument::of(*buffer_), layout};

  std::optional<compute::Image>& image = is_wide ? floats_ : halves_;
  const glm::uvec2 room = glm::max(glm::uvec2{size}, image ? glm::uvec2{image->size()} : glm::uvec2{0});
  if (image && room == glm::uvec2{image->size()}) return {compute::Argument::of(*image), layout};
  const compute::ImageDescriptor descriptor{
      .width = room.x,
      .height = room.y,
      .format = {.type = is_wide ? compute::ChannelType::float32 : compute::ChannelType::float16},
      .label = "post-processing"};
  return {compute::Argument::of(image.emplace(context, descriptor)), layout};
}

}  // namespace baton::post
