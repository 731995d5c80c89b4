#pragma once

#include <baton/compute/image_format.hpp>

// What drivers offer and then get wrong.
namespace baton::compute {

inline bool is_pocl(const Platform& platform) {
  return platform.info().name == "Portable Computing Language";
}

inline bool is_nvidia(const Platform& platform) {
  return platform.info().name == "NVIDIA CUDA";
}

/// NVIDIA takes the slices of an image over host memory to follow each other with no gap.
inline bool ignores_host_slice_pitch(const Platform& platform) {
  return is_nvidia(platform);
}

/// NVIDIA copies between a buffer and the first layer of a 1D array, but no other.
inline bool reaches_only_first_layer(const Platform& platform, ImageType type) {
  return type == ImageType::image_1d_array && is_nvidia(platform);
}

/// NVIDIA can crash on migrating to the host a buffer that a kernel wrote.
inline bool crashes_migrating_to_host(const Platform& platform) {
  return is_nvidia(platform);
}

/// NVIDIA's assembler fails on the signature of a kernel that has no parameters.
inline bool fails_on_empty_signatures(const Platform& platform) {
  return is_nvidia(platform);
}

/// NVIDIA never frees its copy of the list given to a semaphore's wait or signal, or to an acquire or release
/// of external memory: 160 bytes a round trip on 580. It can use that memory with no acquire.
inline bool leaks_on_each_external_turn(const Platform& platform) {
  return is_nvidia(platform);
}

/// PoCL reads garbage from one-channel half-float images, and drops writes to them.
inline bool mishandles(const Platform& platform, ImageFormat format) {
  return format.type == ChannelType::float16 &&
         (format.order == ChannelOrder::r || format.order == ChannelOrder::a) && is_pocl(platform);
}

/// PoCL frees a sub-device that events still point to, even those that only its own threads hold.
inline bool frees_sub_devices_in_use(const Platform& platform) {
  return is_pocl(platform);
}

/// PoCL reads the alpha of a one-channel integer image as 0.
inline bool misreads_narrow_integer_images(const Platform& platform) {
  return is_pocl(platform);
}

/// PoCL crashes on filling an `image1d_buffer_t` and on launching a kernel with one, and fails to copy one.
inline bool mishandles(const Platform& platform, ImageType type) {
  return type == ImageType::image_1d_buffer && is_pocl(platform);
}

}  // namespace baton::compute
