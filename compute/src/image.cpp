#include <baton/compute/image.hpp>
#include <baton/core/error.hpp>

#include "opencl.hpp"

namespace baton::compute {
namespace {

cl::Image2D allocate(const Context& context, const ImageDescriptor& descriptor) {
  if (descriptor.width == 0 || descriptor.height == 0)
    throw Error{ErrorCode::invalid_argument, descriptor.label, "an image needs at least one pixel"};
  const cl::ImageFormat format{static_cast<cl_channel_order>(descriptor.format.order),
                               static_cast<cl_channel_type>(descriptor.format.type)};
  cl_int status = CL_SUCCESS;
  cl::Image2D image{cl::Context{context.native(), true},
                    memory_flags(descriptor.access),
                    format,
                    descriptor.width,
                    descriptor.height,
                    0,
                    nullptr,
                    &status};
  check(status, descriptor.label, "clCreateImage");
  return image;
}

template <class T>
T query(const Image& image, cl_image_info name) {
  T value{};
  check(clGetImageInfo(image.native(), name, sizeof value, &value, nullptr), image.label(), "clGetImageInfo");
  return value;
}

}  // namespace

Image::Image(const Context& context, const ImageDescriptor& descriptor)
    : Image{context, allocate(context, descriptor)(), descriptor.access, descriptor.label} {}

Image::Image(const Context& context, cl_mem native, Access access, std::string label)
    : Memory{context, native, access, std::move(label)} {
  size_ = {query<std::size_t>(*this, CL_IMAGE_WIDTH), query<std::size_t>(*this, CL_IMAGE_HEIGHT), 1};
  const auto format = query<cl_image_format>(*this, CL_IMAGE_FORMAT);
  format_ = {ChannelOrder{format.image_channel_order}, ChannelType{format.image_channel_data_type}};
  pixel_bytes_ = query<std::size_t>(*this, CL_IMAGE_ELEMENT_SIZE);
}

Image Image::wrap(const Context& context, cl_mem native, Access access, std::string label) {
  return Image{context, native, access, std::move(label)};
}

}  // namespace baton::compute
