#pragma once

#include <glm/ext/vector_uint3.hpp>

#include <baton/compute/memory.hpp>

namespace baton::compute {

/// The values are OpenCL's own.
enum class ChannelOrder : unsigned { r = 0x10B0, rgba = 0x10B5, bgra = 0x10B6 };
enum class ChannelType : unsigned { unorm8 = 0x10D2, float16 = 0x10DD, float32 = 0x10DE };

struct ImageFormat {
  ChannelOrder order = ChannelOrder::rgba;
  ChannelType type = ChannelType::float32;
  bool operator==(const ImageFormat&) const = default;
};

struct ImageDescriptor {
  unsigned width = 0;
  unsigned height = 1;
  ImageFormat format = {};
  Access access = Access::read_write;
  std::string label = "image";
};

/// A 2D image in device memory. Its contents are undefined until written.
class Image : public Memory {
 public:
  Image(const Context& context, const ImageDescriptor& descriptor);
  /// Adds a reference to an image that was made elsewhere.
  static Image wrap(const Context& context, _cl_mem* native, Access access, std::string label);

  glm::uvec3 size() const { return size_; }
  ImageFormat format() const { return format_; }
  std::size_t pixel_bytes() const { return pixel_bytes_; }

 private:
  Image(const Context& context, _cl_mem* native, Access access, std::string label);
  glm::uvec3 size_{};
  ImageFormat format_;
  std::size_t pixel_bytes_ = 0;
};

}  // namespace baton::compute
