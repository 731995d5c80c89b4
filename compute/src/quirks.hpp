#pragma once

#include <baton/compute/image_format.hpp>

// What drivers offer and then get wrong.
namespace baton::compute {

inline bool is_pocl(const Platform& platform) {
  return platform.info().name == "Portable Computing Language";
}

/// PoCL reads garbage from one-channel half-float images, and drops writes to them.
inline bool mishandles(const Platform& platform, ImageFormat format) {
  return format.type == ChannelType::float16 &&
         (format.order == ChannelOrder::r || format.order == ChannelOrder::a) && is_pocl(platform);
}

/// PoCL crashes on launching a kernel with an `image1d_buffer_t`.
inline bool crashes_on_launch_with(const Platform& platform, ImageType type) {
  return type == ImageType::image_1d_buffer && is_pocl(platform);
}

}  // namespace baton::compute
