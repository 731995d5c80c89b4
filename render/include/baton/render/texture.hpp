#pragma once

#include <span>
#include <vector>

#include <baton/render/object.hpp>

namespace baton::render {

struct TextureDescriptor {
  glm::uvec2 size = {};
  Format format = Format::rgba16f;
  /// Takes the storage that lets OpenCL use the texture with no copy. Make the `Interop` first.
  bool shared = false;
  std::string label = "texture";
};

/// A 2D texture of one level. It starts as zeros. Rows run from the bottom up, as everywhere in GL.
class Texture : public Object {
 public:
  Texture(const Context& context, const TextureDescriptor& descriptor);
  /// Level 0 of the host's `GL_TEXTURE_2D`, which stays the host's to delete.
  static Texture borrow(const Context& context, unsigned name);

  Texture(Texture&&) noexcept = default;
  Texture& operator=(Texture&&) noexcept = default;

  /// Another handle to the same GL texture.
  Texture alias() const { return *this; }
  bool is_borrowed() const { return borrowed_; }
  /// Whether the host has deleted a borrowed texture, or given it another size or format.
  bool is_stale() const;

  glm::uvec2 size() const { return size_; }
  Format format() const { return format_; }
  std::size_t size_bytes() const { return pixel_bytes(format_) * size_.x * size_.y; }

  /// Replaces every pixel. See `pixel_bytes` for the layout.
  void write(std::span<const std::byte> pixels) const;
  /// Waits for GL.
  void read(std::span<std::byte> pixels) const;
  /// The pixels as values of `T`: whole pixels such as `glm::vec4`, or single channels.
  template <class T>
  std::vector<T> read() const {
    std::vector<T> values(size_bytes() / sizeof(T));
    read(std::as_writable_bytes(std::span{values}));
    return values;
  }

 private:
  Texture() = default;
  Texture(const Texture&) = default;
  glm::uvec2 size_{};
  Format format_{};
  bool borrowed_ = false;
};

}  // namespace baton::render
