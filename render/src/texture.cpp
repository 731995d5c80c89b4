#include <fmt/core.h>
#include <glm/common.hpp>

#include <baton/core/error.hpp>

#include "blit.hpp"
#include "pixel_transfer.hpp"
#include "texture_storage.hpp"

namespace baton::render {
namespace {

void require_whole(const Texture& texture, std::size_t bytes) {
  if (bytes != texture.size_bytes())
    throw Error{ErrorCode::out_of_range, texture.label(),
                fmt::format("holds {} bytes, not {}", texture.size_bytes(), bytes)};
}

// GL has no call that clears a renderbuffer of any format.
void clear_if_renderbuffer(const Texture& texture) {
  if (texture.kind() != TextureKind::renderbuffer) return;
  blit(twin_of(texture), texture);
  texture.state().twin.reset();
}

glm::uvec3 size_of_level(const Shape& first, unsigned level) {
  const glm::uvec3 size = glm::max(first.size >> level, 1U);
  return {size.x, size.y, first.kind == TextureKind::three_d ? size.z : first.size.z};
}

}  // namespace

Texture::Texture(const Context& context, const TextureDescriptor& descriptor) {
  const GLenum type = descriptor.kind == TextureKind::renderbuffer ? GL_RENDERBUFFER : GL_TEXTURE;
  state_ = std::make_shared<State>(State{context, type, descriptor.label, descriptor.shared});
  state_->wanted_levels = descriptor.levels;
  allocate(*state_, descriptor);
  clear_if_renderbuffer(*this);
}

Texture::Texture(const Context& context, unsigned name, bool is_renderbuffer) {
  state_ = std::make_shared<State>(
      State{.context = context,
            .type = is_renderbuffer ? GLenum{GL_RENDERBUFFER} : GLenum{GL_TEXTURE},
            .label = fmt::format("{} {}", is_renderbuffer ? "renderbuffer" : "texture", name),
            .borrowed = true});
  adopt(*state_, name);
}

Texture Texture::borrow(const Context& context, unsigned name) {
  return {context, name, false};
}

Texture Texture::borrow_renderbuffer(const Context& context, unsigned name) {
  return {context, name, true};
}

Texture Texture::level(unsigned index) const {
  if (index >= levels())
    throw Error{ErrorCode::out_of_range, label(), fmt::format("has no level {}, only {}", index, levels())};
  Texture part = alias();
  part.level_ = index;
  if (is_borrowed() && part.is_stale())
    throw Error{ErrorCode::invalid_argument, label(),
                fmt::format("its level {} does not match the first in size or format", index),
                "call glGenerateMipmap, or give it storage with glTexStorage"};
  return part;
}

Texture Texture::face(CubeFace face) const {
  if (kind() != TextureKind::cube) throw Error{ErrorCode::invalid_argument, label(), "is not a cube"};
  Texture part = alias();
  part.face_ = face;
  return part;
}

bool Texture::is_stale() const {
  const Gl& gl = enter(context(), label());
  Shape expected = state_->shape;
  if (level_ >= levels() || describe(gl, state_->type, name()) != expected) return true;
  expected.size = size_of_level(expected, level_);
  return level_ != 0 && describe(gl, state_->type, name(), level_) != expected;
}

void Texture::refresh() {
  use(*this);
  if (is_borrowed()) adopt(*state_, name());
}

void Texture::resize(glm::uvec2 size) {
  require_resizable(*this);
  const Shape old = state_->shape;
  size = glm::max(size, 1U);
  if (size == glm::uvec2{old.size}) return;
  const glm::uvec3 whole{size, old.kind == TextureKind::cube ? 1 : old.size.z};
  const unsigned most = most_levels(old.kind, whole, old.samples != 0);
  allocate(*state_, {size, format(), state_->shared, label(), std::min(state_->wanted_levels, most), old.kind,
                     whole.z, samples()});
  clear_if_renderbuffer(*this);
}

TextureKind Texture::kind() const {
  return state_->shape.kind;
}

glm::uvec2 Texture::size() const {
  return size_of_level(state_->shape, level_);
}

unsigned Texture::layers() const {
  return face_ ? 1 : size_of_level(state_->shape, level_).z;
}

unsigned Texture::levels() const {
  return state_->levels;
}

unsigned Texture::samples() const {
  return std::max(state_->shape.samples, 1U);
}

bool Texture::is_flat() const {
  return kind() == TextureKind::two_d || kind() == TextureKind::rectangle ||
         kind() == TextureKind::renderbuffer || face_;
}

Format Texture::format() const {
  return state_->format;
}

void Texture::generate_mipmaps() const {
  const Gl& gl = use(*this);
  if (levels() == 1) return;
  if (const FormatInfo& info = format_info(format()); info.is_integer() || info.is_depth)
    throw Error{ErrorCode::unsupported, label(), fmt::format("GL cannot filter {} into levels", info.name),
                "write each level"};
  gl.GenerateTextureMipmap(name());
  check(context(), label());
}

void Texture::write(std::span<const std::byte> pixels) const {
  require_whole(*this, pixels.size());
  unpack_pixels(*this, plain_format(), 0, pixels.data());
}

void Texture::read(std::span<std::byte> pixels) const {
  require_whole(*this, pixels.size());
  pack_pixels(*this, plain_format(), 0, pixels.data());
}

}  // namespace baton::render
