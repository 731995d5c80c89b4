#pragma once

#include <vector>

#include <baton/compute/context.hpp>
#include <baton/core/access.hpp>

namespace baton::compute {

// The values of these three are OpenCL's own, so a format that is newer than the lists still passes through.
enum class ChannelOrder : unsigned {
  r = 0x10B0,
  a = 0x10B1,
  rg = 0x10B2,
  ra = 0x10B3,
  rgb = 0x10B4,
  rgba = 0x10B5,
  bgra = 0x10B6,
  argb = 0x10B7,
  intensity = 0x10B8,
  luminance = 0x10B9,
  rx = 0x10BA,
  rgx = 0x10BB,
  rgbx = 0x10BC,
  depth = 0x10BD,
  srgba = 0x10C1,
  sbgra = 0x10C2,
  abgr = 0x10C3,
};

/// How one channel is stored. The values are OpenCL's.
enum class ChannelType : unsigned {
  snorm8 = 0x10D0,
  snorm16,
  unorm8,
  unorm16,
  unorm565,
  unorm555,
  unorm101010,
  int8,
  int16,
  int32,
  uint8,
  uint16,
  uint32,
  float16,
  float32,
};

/// The six shapes of image. The values are OpenCL's.
enum class ImageType : unsigned {
  image_2d = 0x10F1,
  image_3d,
  image_2d_array,
  image_1d,
  image_1d_array,
  image_1d_buffer,
};

/// A pixel's layout. `supported_formats` lists those that a context has.
struct ImageFormat {
  ChannelOrder order = ChannelOrder::rgba;
  ChannelType type = ChannelType::float32;
  bool operator==(const ImageFormat&) const = default;
};

/// The formats that the driver lists, less those that it is known to get wrong.
std::vector<ImageFormat> supported_formats(const Context& context, ImageType type = ImageType::image_2d,
                                           Access access = Access::read_write);

}  // namespace baton::compute
