#include <fmt/core.h>

#include <baton/core/error.hpp>

#include "object_state.hpp"
#include "overrides.hpp"
#include "pixel_transfer.hpp"

namespace baton::render {
namespace {

struct Level {
  glm::uvec2 size{};
  GLenum internal_format = 0;
  bool operator==(const Level&) const = default;
};

// Empty unless `name` is a 2D texture with storage.
Level first_level(const Gl& gl, GLuint name) {
  if (gl.IsTexture(name) == GL_FALSE) return {};
  const auto get = [&](GLenum parameter) {
    GLint value = 0;
    gl.GetTextureLevelParameteriv(name, 0, parameter, &value);
    return static_cast<GLuint>(value);
  };
  GLint target = 0;
  gl.GetTextureParameteriv(name, GL_TEXTURE_TARGET, &target);
  if (target != GL_TEXTURE_2D) return {};
  return {{get(GL_TEXTURE_WIDTH), get(GL_TEXTURE_HEIGHT)}, get(GL_TEXTURE_INTERNAL_FORMAT)};
}

struct PixelStoreNames {
  GLenum buffer, binding, alignment, row_length, skip_rows, skip_pixels, swap_bytes;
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
  const std::array layout{store(names.alignment, 4), store(names.row_length, 0), store(names.skip_rows, 0),
                          store(names.skip_pixels, 0), store(names.swap_bytes, 0)};
  transfer(gl, gl_format(texture.format()), glm::ivec2{texture.size()});
  check(texture.context(), texture.label());
}

void require_whole(const Texture& texture, std::size_t bytes) {
  if (bytes != texture.size_bytes())
    throw Error{ErrorCode::out_of_range, texture.label(),
                fmt::format("holds {} bytes, not {}", texture.size_bytes(), bytes)};
}

}  // namespace

void pack_pixels(const Texture& texture, unsigned buffer, void* pixels) {
  constexpr PixelStoreNames names{
      GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING, GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH,
      GL_PACK_SKIP_ROWS,    GL_PACK_SKIP_PIXELS,          GL_PACK_SWAP_BYTES};
  with_tight_rows(texture, names, buffer, [&](const Gl& gl, const GlFormat& format, glm::ivec2) {
    gl.GetTextureImage(texture.name(), 0, format.channels, format.type,
                       static_cast<GLsizei>(texture.size_bytes()), pixels);
  });
}

void unpack_pixels(const Texture& texture, unsigned buffer, const void* pixels) {
  constexpr PixelStoreNames names{
      GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH,
      GL_UNPACK_SKIP_ROWS,    GL_UNPACK_SKIP_PIXELS,          GL_UNPACK_SWAP_BYTES};
  with_tight_rows(texture, names, buffer, [&](const Gl& gl, const GlFormat& format, glm::ivec2 size) {
    gl.TextureSubImage2D(texture.name(), 0, 0, 0, size.x, size.y, format.channels, format.type, pixels);
  });
}

Texture::Texture(const Context& context, const TextureDescriptor& descriptor)
    : size_{descriptor.size}, format_{descriptor.format} {
  const std::string& label = descriptor.label;
  const unsigned largest = context.info().max_texture_size;
  if (size_.x == 0 || size_.y == 0 || size_.x > largest || size_.y > largest)
    throw Error{ErrorCode::invalid_argument, label,
                fmt::format("a size of {}x{} is outside 1x1 to {}x{}", size_.x, size_.y, largest, largest)};
  // GL counts the bytes of a transfer in 31 bits.
  if (size_bytes() >= std::size_t{1} << 31)
    throw Error{ErrorCode::out_of_memory, label,
                fmt::format("{}x{} pixels take 2 GiB or more", size_.x, size_.y)};

  state_ = std::make_shared<State>(State{
      .name = create_name<&Gl::CreateTextures, &Gl::DeleteTextures>(context, label, GLenum{GL_TEXTURE_2D}),
      .label = label});
  const Gl& gl = use(*this);
  const GlFormat& format = gl_format(format_);
  if (const auto provider = descriptor.shared ? context.state().storage_provider() : nullptr)
    state_->storage = provider->back_texture(name(), size_, format_);
  if (!storage())
    gl.TextureStorage2D(name(), 1, format.internal, static_cast<GLsizei>(size_.x),
                        static_cast<GLsizei>(size_.y));
  if (is_stale()) {
    context.state().reported_errors.clear();
    throw Error{ErrorCode::out_of_memory, label,
                fmt::format("OpenGL cannot allocate {}x{} pixels", size_.x, size_.y)};
  }
  gl.TextureParameteri(name(), GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
    gl.TextureParameteri(name(), axis, GL_CLAMP_TO_EDGE);
  gl.ClearTexImage(name(), 0, format.channels, format.type, nullptr);
  check(context, label);
}

Texture Texture::borrow(const Context& context, unsigned name) {
  const std::string label = fmt::format("texture {}", name);
  const Level level = first_level(enter(context, label), name);
  if (level.size.x == 0)
    throw Error{ErrorCode::invalid_argument, label, "is not a single-sampled 2D texture with storage"};
  const GlFormat* format = find_gl_format(level.internal_format);
  if (!format)
    throw Error{ErrorCode::unsupported, label,
                fmt::format("has the internal format {:#06x}", level.internal_format),
                "use RGBA8, SRGB8_ALPHA8, RGBA16F, RGBA32F, R32F or R11F_G11F_B10F"};
  Texture texture;
  texture.state_ = std::make_shared<State>(State{.name = {context, name, nullptr}, .label = label});
  texture.size_ = level.size;
  texture.format_ = format->format;
  texture.borrowed_ = true;
  return texture;
}

bool Texture::is_stale() const {
  return first_level(enter(context(), label()), name()) != Level{size_, gl_format(format_).internal};
}

void Texture::write(std::span<const std::byte> pixels) const {
  require_whole(*this, pixels.size());
  unpack_pixels(*this, 0, pixels.data());
}

void Texture::read(std::span<std::byte> pixels) const {
  require_whole(*this, pixels.size());
  pack_pixels(*this, 0, pixels.data());
}

}  // namespace baton::render
