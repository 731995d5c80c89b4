#include <fmt/core.h>

#include <baton/compute/detail/enqueue.hpp>

#include "layout.hpp"
#include "memory_state.hpp"
#include "quirks.hpp"

namespace baton::compute {
namespace {

using Picture = Memory::State::Picture;

std::size_t channel_count(ChannelOrder order) {
  using enum ChannelOrder;
  if (order == r || order == a || order == intensity || order == luminance || order == depth) return 1;
  if (order == rg || order == ra || order == rx) return 2;
  return order == rgb || order == rgx ? 3 : 4;
}

std::size_t pixel_size(ImageFormat format) {
  using enum ChannelType;
  const ChannelType type = format.type;
  if (type == unorm565 || type == unorm555) return 2;
  if (type == unorm101010) return 4;
  const std::size_t channels = channel_count(format.order);
  if (type == snorm8 || type == unorm8 || type == int8 || type == uint8) return channels;
  return channels * (type == int32 || type == uint32 || type == float32 ? 4 : 2);
}

Extent largest_extent(const ImageLimits& limits, ImageType type) {
  switch (type) {
    case ImageType::image_1d:
      return {limits.size_2d[0]};
    case ImageType::image_1d_buffer:
      return {limits.buffer_pixels};
    case ImageType::image_1d_array:
      return {limits.size_2d[0], limits.layers};
    case ImageType::image_2d_array:
      return {limits.size_2d[0], limits.size_2d[1], limits.layers};
    case ImageType::image_3d:
      return {limits.size_3d[0], limits.size_3d[1], limits.size_3d[2]};
    default:
      return {limits.size_2d[0], limits.size_2d[1]};
  }
}

bool exceeds(const Extent& extent, const Extent& limit) {
  return extent.x > limit.x || extent.y > limit.y || extent.z > limit.z;
}

void require_creatable(const Context& context, const Picture& picture, Access access,
                       std::string_view label) {
  const Extent& extent = picture.extent;
  if (extent.x == 0 || extent.y == 0 || extent.z == 0)
    throw Error{ErrorCode::invalid_argument, label, "an image needs at least one pixel"};
  if (std::ranges::count(supported_formats(context, picture.type, access), picture.format) == 0)
    throw Error{
        ErrorCode::unsupported, label,
        fmt::format("the device has no images of channel order {:#x} and type {:#x}",
                    static_cast<unsigned>(picture.format.order), static_cast<unsigned>(picture.format.type)),
        "supported_formats() lists what it has"};
  for (const Device& device : context.devices())
    if (const Extent limit = largest_extent(device.info().image_limits, picture.type); exceeds(extent, limit))
      throw Error{
          ErrorCode::out_of_range, label,
          fmt::format("{} is past the limit of {} for this type of image", to_text(extent), to_text(limit))};
  require_allocatable(context, extent.count(), picture.pixel_bytes, label);
}

// `description` comes with the buffer or the pitches, where there are any.
cl_mem create(const Context& context, const Picture& picture, cl_image_desc description, cl_mem_flags flags,
              void* pixels, std::string_view label) {
  const cl_image_format format{static_cast<cl_channel_order>(picture.format.order),
                               static_cast<cl_channel_type>(picture.format.type)};
  description.image_type = static_cast<cl_mem_object_type>(picture.type);
  description.image_width = picture.extent.x;
  if (picture.type == ImageType::image_1d_array) {
    description.image_array_size = picture.extent.y;
  } else {
    description.image_height = picture.extent.y;
    (picture.type == ImageType::image_2d_array ? description.image_array_size : description.image_depth) =
        picture.extent.z;
  }
  cl_int status = CL_SUCCESS;
  cl_mem image = clCreateImage(context.native(), flags, &format, &description, pixels, &status);
  check(status, label, "clCreateImage");
  return image;
}

cl_image_desc describe_host_rows(const Platform& platform, const Picture& picture,
                                 const detail::HostData& host, std::string_view label) {
  const Extent& extent = picture.extent;
  const Pitch pitch =
      lay_out_rows({extent.x * picture.pixel_bytes, extent.y, extent.z}, host.pitch, label).pitch;
  if (pitch.row.value % picture.pixel_bytes != 0)
    throw Error{ErrorCode::invalid_argument, label, "the row pitch is no whole number of pixels"};
  if (host.in_place && extent.z > 1 && pitch.slice.value != pitch.row.value * extent.y &&
      ignores_host_slice_pitch(platform))
    throw Error{ErrorCode::unsupported, label, "this driver cannot skip padding between slices",
                "leave none, or use Image::copy_of"};
  // Drivers copy the last row's padding too.
  if (const std::size_t needed = checked_product(pitch.slice.value, extent.z, label);
      needed > host.bytes.size())
    throw Error{ErrorCode::out_of_range, label,
                fmt::format("needs {} bytes of host memory, not {}", needed, host.bytes.size())};
  cl_image_desc description{};
  description.image_row_pitch = pitch.row.value;
  description.image_slice_pitch = driver_slice_pitch(picture.type, pitch);
  return description;
}

std::shared_ptr<Memory::State> with_picture(Memory::State state, const Picture& picture) {
  state.image = picture;
  state.size_bytes = picture.extent.count() * picture.pixel_bytes;
  return std::make_shared<Memory::State>(std::move(state));
}

std::shared_ptr<Memory::State> allocate(const Context& context, const ImageDescriptor& descriptor,
                                        const detail::HostData* host) {
  const std::string& label = descriptor.label;
  if (descriptor.type == ImageType::image_1d_buffer)
    throw Error{ErrorCode::invalid_argument, label, "a buffer image needs a buffer", "use Image::over"};
  const Picture picture{descriptor.type,
                        descriptor.format,
                        {descriptor.width, descriptor.height, descriptor.depth},
                        pixel_size(descriptor.format)};
  require_creatable(context, picture, descriptor.access, label);
  const cl::Memory handle{
      create(context, picture,
             host ? describe_host_rows(context.device().platform(), picture, *host, label) : cl_image_desc{},
             creation_flags(descriptor.access, descriptor.host_access, host), host_pointer(host), label),
      false};
  return with_picture({handle, context, label, descriptor.access, descriptor.host_access}, picture);
}

}  // namespace

std::vector<ImageFormat> supported_formats(const Context& context, ImageType type, Access access) {
  if (!std::ranges::all_of(context.devices(), [](const Device& device) { return device.info().has_images; }))
    return {};
  std::vector<cl::ImageFormat> listed;
  check(cl::Context{context.native(), true}.getSupportedImageFormats(
            memory_flags(access), static_cast<cl_mem_object_type>(type), &listed),
        "context", "clGetSupportedImageFormats");
  std::vector<ImageFormat> formats;
  for (const cl::ImageFormat& entry : listed) {
    const ImageFormat format{ChannelOrder{entry.image_channel_order},
                             ChannelType{entry.image_channel_data_type}};
    if (!mishandles(context.device().platform(), format)) formats.push_back(format);
  }
  return formats;
}

Image::Image(const Context& context, const ImageDescriptor& descriptor)
    : Memory{allocate(context, descriptor, nullptr)} {}

Image Image::copy_of(const Context& context, const ImageDescriptor& descriptor,
                     std::span<const std::byte> pixels, Pitch pitch) {
  const detail::HostData host{pixels, false, pitch};
  return Image{allocate(context, descriptor, &host)};
}

Image Image::over(const Context& context, const ImageDescriptor& descriptor, std::span<std::byte> pixels,
                  Pitch pitch) {
  const detail::HostData host{pixels, true, pitch};
  return Image{allocate(context, descriptor, &host)};
}

Image Image::over(const detail::UntypedBuffer& buffer, ImageFormat format) {
  const std::size_t pixel = pixel_size(format);
  if (buffer.native_offset().value != 0 || buffer.size_bytes() % pixel != 0)
    throw Error{ErrorCode::invalid_argument, buffer.label(),
                "an image takes whole pixels, from the start of a buffer or sub-buffer"};
  const Picture picture{ImageType::image_1d_buffer, format, {buffer.size_bytes() / pixel}, pixel};
  require_creatable(buffer.context(), picture, buffer.access(), buffer.label());
  cl_image_desc description{};
  description.buffer = buffer.native();
  cl_mem handle =
      create(buffer.context(), picture, description, memory_flags(buffer.access()), nullptr, buffer.label());
  return Image{with_picture(state_within(buffer, handle), picture)};
}

Image Image::wrap(const Context& context, cl_mem native, Access access, std::string label) {
  require_handle_of(context, clGetMemObjectInfo, native, CL_MEM_CONTEXT, label);
  const auto size = [&](cl_image_info name) {
    return std::max<std::size_t>(query<std::size_t>(label, clGetImageInfo, native, name), 1);
  };
  // Whatever a driver calls a shared or imported image, it is 2D unless it is plainly something else.
  ImageType type{query<cl_mem_object_type>(label, clGetMemObjectInfo, native, CL_MEM_TYPE)};
  if (type < ImageType::image_2d || type > ImageType::image_1d_buffer) type = ImageType::image_2d;
  Extent extent{size(CL_IMAGE_WIDTH),
                size(type == ImageType::image_1d_array ? CL_IMAGE_ARRAY_SIZE : CL_IMAGE_HEIGHT)};
  if (type == ImageType::image_3d) extent.z = size(CL_IMAGE_DEPTH);
  if (type == ImageType::image_2d_array) extent.z = size(CL_IMAGE_ARRAY_SIZE);
  const auto format = query<cl_image_format>(label, clGetImageInfo, native, CL_IMAGE_FORMAT);
  const Picture picture{
      type,
      {ChannelOrder{format.image_channel_order}, ChannelType{format.image_channel_data_type}},
      extent,
      size(CL_IMAGE_ELEMENT_SIZE)};
  return Image{with_picture({cl::Memory{native, true}, context, std::move(label), access}, picture)};
}

ImageType Image::type() const {
  return state().image.type;
}

glm::uvec3 Image::size() const {
  const Extent& extent = state().image.extent;
  return {extent.x, extent.y, extent.z};
}

ImageFormat Image::format() const {
  return state().image.format;
}

std::size_t Image::pixel_bytes() const {
  return state().image.pixel_bytes;
}

ImageRegion Image::region(const Box& box) const {
  const Extent& whole = state().image.extent;
  if (const Extent reach = reach_of(box, label()); exceeds(reach, whole))
    throw Error{ErrorCode::out_of_range, label(),
                fmt::format("is {}, and the region reaches to {}", to_text(whole), to_text(reach))};
  return {{this, detail::Region::Shape::image, box, {}, pixel_bytes()}};
}

detail::Region detail::region_of(const Image& image) {
  return image.region({.extent = image.state().image.extent}).region;
}

}  // namespace baton::compute
