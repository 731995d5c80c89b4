#pragma once

#include <baton/compute/image.hpp>
#include <baton/render/texture.hpp>

namespace baton::interop {

/// The OpenCL format with the bytes of the plain format `format`.
compute::ImageFormat image_format(render::Format format);

/// An image with the kind and size of `texture`, and the pixels of `format`.
compute::ImageDescriptor image_like(const render::Texture& texture, render::Format format, Access access);

/// The texture's plain format if the device has such images, else that with four channels, else `rgba32f`.
/// Throws `unsupported`, with the way out, if no image can stand for the texture.
render::Format format_on_device(const compute::Context& context, const render::Texture& texture,
                                Access access);

}  // namespace baton::interop
