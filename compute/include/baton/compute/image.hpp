#pragma once

#include <glm/ext/vector_uint3.hpp>

#include <baton/compute/buffer.hpp>
#include <baton/compute/image_format.hpp>

namespace baton::compute {

/// What a new `Image` is to be.
struct ImageDescriptor {
  unsigned width = 0;
  unsigned height = 1;  ///< The layers of a 1D array.
  ImageFormat format = {};
  Access access = Access::read_write;
  std::string label = "image";
  ImageType type = ImageType::image_2d;
  unsigned depth = 1;  ///< The layers of a 2D array.
  HostAccess host_access = HostAccess::read_write;
};

/// A box of pixels. It refers to the image that it was made from.
struct ImageRegion {
  detail::Region region;
};

/// An image in device memory. An array's layer is the coordinate after its last one.
class Image : public Memory {
 public:
  /// Its contents are undefined until written.
  Image(const Context& context, const ImageDescriptor& descriptor);
  static Image copy_of(const Context& context, const ImageDescriptor& descriptor,
                       std::span<const std::byte> pixels, Pitch pitch = {});
  /// An image that lives in `pixels`, which must outlast its commands (see `keep_alive`).
  static Image over(const Context& context, const ImageDescriptor& descriptor, std::span<std::byte> pixels,
                    Pitch pitch = {});
  /// An `image1d_buffer_t` that lives in `buffer`.
  static Image over(const detail::UntypedBuffer& buffer, ImageFormat format);
  /// Adds a reference to an image that was made elsewhere.
  static Image wrap(const Context& context, _cl_mem* native, Access access, std::string label);

  ImageType type() const;
  glm::uvec3 size() const;
  ImageFormat format() const;
  std::size_t pixel_bytes() const;

  ImageRegion region(const Box& box) const;

 private:
  using Memory::Memory;
};

}  // namespace baton::compute
