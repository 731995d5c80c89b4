#include "frame/picture_cache.hpp"

#include <fmt/core.h>

#include <baton/core/error.hpp>

namespace baton {
namespace {

// GL numbers renderbuffers apart from textures, so one name can be both.
bool is_renderbuffer(const render::Texture& texture) {
  return texture.kind() == render::TextureKind::renderbuffer;
}

}  // namespace

int picture_format(const render::Texture& texture) {
  switch (texture.plain_format()) {
    case render::Format::rgba8:
      return device::PICTURE_RGBA8;
    case render::Format::rgba16f:
      return device::PICTURE_RGBA16F;
    case render::Format::rgba32f:
      return device::PICTURE_RGBA32F;
    case render::Format::r32f:
      return device::PICTURE_R32F;
    default:
      throw Error{ErrorCode::unsupported, texture.label(),
                  fmt::format("a picture cannot be {}", render::format_info(texture.format()).name),
                  "use an 8-bit or a float format with three or four channels"};
  }
}

PictureCache::Entry& PictureCache::find(const Picture& picture) {
  auto entry = std::ranges::find_if(entries_, [&](const Entry& known) {
    return picture.texture ? known.texture.is_alias_of(*picture.texture) &&
                                 known.texture.level_index() == picture.texture->level_index()
                           : known.texture.name() == picture.name && !is_renderbuffer(known.texture) &&
                                 known.texture.level_index() == 0;
  });
  if (entry == entries_.end()) {
    entry = entries_.insert(
        entry, {picture.texture ? picture.texture->alias() : render::Texture::borrow(gl_, picture.name)});
  } else if (entry->texture.is_borrowed() && entry->texture.is_stale()) {
    const auto borrow =
        is_renderbuffer(entry->texture) ? render::Texture::borrow_renderbuffer : render::Texture::borrow;
    *entry = {borrow(gl_, entry->texture.name())};
  }
  entry->idle_frames = 0;
  return *entry;
}

void PictureCache::bind_used(std::vector<const interop::Shared*>& objects) {
  for (Entry& entry : entries_) {
    const bool is_read = std::exchange(entry.is_read, false);
    const bool is_written = std::exchange(entry.is_written, false);
    if (!is_read && !is_written) continue;
    const Access one_way = is_read ? Access::read_only : Access::write_only;
    const Access access = is_read && is_written ? Access::read_write : one_way;
    if (std::holds_alternative<std::monostate>(entry.binding) || entry.access != access) {
      entry.binding = std::monostate{};
      entry.access = access;
      if (pictures_are_buffers(interop_.context().device())) {
        entry.binding = interop_.bind_pixels(entry.texture, access);
      } else {
        entry.binding = interop_.bind(entry.texture, access);
      }
    }
    const interop::Shared* image = std::get_if<interop::SharedImage>(&entry.binding);
    objects.push_back(image ? image : std::get_if<interop::SharedBuffer<std::byte>>(&entry.binding));
  }
}

HeldPicture PictureCache::held(const interop::Held& held, const Entry& entry, glm::uvec2 origin) {
  const auto* image = std::get_if<interop::SharedImage>(&entry.binding);
  const glm::ivec3 place{origin, entry.texture.size().x};
  return {image ? compute::Argument::of(held[*image])
                : compute::Argument::of(held[std::get<interop::SharedBuffer<std::byte>>(entry.binding)]),
          {place.x, place.y, place.z, picture_format(entry.texture)}};
}

void PictureCache::end_frame() {
  // Enough for a host that cycles through a swap chain.
  constexpr unsigned most_idle_frames = 4;
  entries_.remove_if([](Entry& entry) { return ++entry.idle_frames > most_idle_frames; });
}

}  // namespace baton
