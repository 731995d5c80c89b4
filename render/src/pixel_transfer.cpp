#include "pixel_transfer.hpp"

#include <baton/core/error.hpp>

#include "blit.hpp"
#include "object_state.hpp"
#include "overrides.hpp"

namespace baton::render {
namespace {

struct PixelStoreNames {
  GLenum buffer, binding, alignment, row_length, image_height, skip_pixels, skip_rows, skip_images,
      swap_bytes;
};

/// A handle's pixels, in the terms of GL's calls.
struct Box {
  Box(const Texture& texture, Format layout)
      : level{static_cast<GLint>(texture.level_index())},
        first_layer{static_cast<GLint>(texture.cube_face().value_or(CubeFace{}))},
        size{texture.size(), texture.layers()},
        format{gl_format(format_info(texture.format()).is_depth ? texture.format() : layout)} {
    if (texture.kind() == TextureKind::one_d_array) size = {size.x, size.z, 1};
  }
  GLint level;
  GLint first_layer;
  glm::ivec3 size;
  GlFormat format;
};

template <class Transfer>
void with_tight_rows(const Texture& texture, const PixelStoreNames& names, GLuint buffer, Transfer transfer) {
  const Gl& gl = use(texture);
  const auto store = [&](GLenum name, GLuint value) {
    return Override{get_integer(gl, name), value,
                    [&gl, name](GLuint wanted) { gl.PixelStorei(name, static_cast<GLint>(wanted)); }};
  };
  const Override bound{get_integer(gl, names.binding), buffer,
                       [&](GLuint name) { gl.BindBuffer(names.buffer, name); }};
  const std::array layout{store(names.alignment, 1),    store(names.row_length, 0),
                          store(names.image_height, 0), store(names.skip_pixels, 0),
                          store(names.skip_rows, 0),    store(names.skip_images, 0),
                          store(names.swap_bytes, 0)};
  transfer(gl);
}

// A buffer texture's pixels are bytes in a buffer, which GL's texture transfers do not reach.
const Gl& use_as_bytes(const Texture& texture, Format layout) {
  if (layout != texture.format())
    throw Error{ErrorCode::unsupported, texture.label(), "a buffer texture's pixels cannot be converted"};
  return use(texture);
}

void copy_bits(const Texture& from, const Texture& to) {
  const glm::ivec2 size{from.size()};
  use(from);
  use(to).CopyImageSubData(from.name(), GL_TEXTURE_2D, 0, 0, 0, 0, to.name(), GL_TEXTURE_2D, 0, 0, 0, 0,
                           size.x, size.y, 1);
}

}  // namespace

void pack_pixels(const Texture& texture, Format layout, unsigned buffer, void* pixels) {
  const auto bytes = static_cast<GLsizei>(bytes_as(texture, layout));
  if (is_imported(texture)) {
    const Texture& carrier = twin_of(texture);
    copy_bits(texture, carrier);
    pack_pixels(carrier, layout, buffer, pixels);
  } else if (needs_twin(texture)) {
    blit(texture, twin_of(texture));
    pack_pixels(twin_of(texture), layout, buffer, pixels);
  } else if (const Shape& shape = texture.state().shape; shape.kind == TextureKind::buffer) {
    const Gl& gl = use_as_bytes(texture, layout);
    if (buffer == 0) download(texture.context(), shape.buffer, shape.offset, bytes, pixels);
    if (buffer != 0)
      gl.CopyNamedBufferSubData(shape.buffer, buffer, shape.offset, reinterpret_cast<GLintptr>(pixels),
                                bytes);
  } else {
    constexpr PixelStoreNames names{GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, GL_PACK_ALIGNMENT,
                                    GL_PACK_ROW_LENGTH,   GL_PACK_IMAGE_HEIGHT,         GL_PACK_SKIP_PIXELS,
                                    GL_PACK_SKIP_ROWS,    GL_PACK_SKIP_IMAGES,          GL_PACK_SWAP_BYTES};
    const Box box{texture, layout};
    with_tight_rows(texture, names, buffer, [&](const Gl& gl) {
      gl.GetTextureSubImage(texture.name(), box.level, 0, 0, box.first_layer, box.size.x, box.size.y,
                            box.size.z, box.format.channels, box.format.type, bytes, pixels);
    });
  }
  // A transfer with the host is rare, so its twin's memory is not kept.
  if (buffer == 0) texture.state().twin.reset();
  check(texture.context(), texture.label());
}

void unpack_pixels(const Texture& texture, Format layout, unsigned buffer, const void* pixels) {
  if (is_imported(texture)) {
    const Texture& carrier = twin_of(texture);
    unpack_pixels(carrier, layout, buffer, pixels);
    copy_bits(carrier, texture);
  } else if (needs_twin(texture)) {
    unpack_pixels(twin_of(texture), layout, buffer, pixels);
    blit(twin_of(texture), texture);
  } else if (const Shape& shape = texture.state().shape; shape.kind == TextureKind::buffer) {
    const Gl& gl = use_as_bytes(texture, layout);
    const auto bytes = static_cast<GLsizeiptr>(texture.size_bytes());
    if (buffer == 0) upload(texture.context(), shape.buffer, shape.offset, bytes, pixels);
    if (buffer != 0)
      gl.CopyNamedBufferSubData(buffer, shape.buffer, reinterpret_cast<GLintptr>(pixels), shape.offset,
                                bytes);
  } else {
    constexpr PixelStoreNames names{
        GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_UNPACK_ALIGNMENT,
        GL_UNPACK_ROW_LENGTH,   GL_UNPACK_IMAGE_HEIGHT,         GL_UNPACK_SKIP_PIXELS,
        GL_UNPACK_SKIP_ROWS,    GL_UNPACK_SKIP_IMAGES,          GL_UNPACK_SWAP_BYTES};
    const Box box{texture, layout};
    const GlFormat& format = box.format;
    with_tight_rows(texture, names, buffer, [&](const Gl& gl) {
      if (shape.kind == TextureKind::one_d) {
        gl.TextureSubImage1D(texture.name(), box.level, 0, box.size.x, format.channels, format.type, pixels);
      } else if (shape.kind == TextureKind::three_d || shape.kind == TextureKind::two_d_array ||
                 shape.kind == TextureKind::cube) {
        gl.TextureSubImage3D(texture.name(), box.level, 0, 0, box.first_layer, box.size.x, box.size.y,
                             box.size.z, format.channels, format.type, pixels);
      } else {
        gl.TextureSubImage2D(texture.name(), box.level, 0, 0, box.size.x, box.size.y, format.channels,
                             format.type, pixels);
      }
    });
  }
  // A transfer with the host is rare, so its twin's memory is not kept.
  if (buffer == 0) texture.state().twin.reset();
  check(texture.context(), texture.label());
}

}  // namespace baton::render
