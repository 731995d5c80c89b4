#pragma once

#include <span>
#include <vector>

#include <glm/vec3.hpp>

#include <baton/render/object.hpp>

namespace baton::render {

/// GL's texture targets, and renderbuffers.
enum class TextureKind {
  two_d,  ///< Multisampled too.
  two_d_array,
  one_d,
  one_d_array,
  three_d,
  rectangle,
  cube,
  buffer,
  renderbuffer,  ///< Can be drawn to, copied and bound, but not sampled.
};

/// In GL's order.
enum class CubeFace { positive_x, negative_x, positive_y, negative_y, positive_z, negative_z };

/// For `TextureDescriptor::levels`: every level down to 1x1.
inline constexpr unsigned all_levels = 0;

/// What a new `Texture` is to be.
struct TextureDescriptor {
  glm::uvec2 size = {};  ///< The height is 1 for the 1D kinds and for a buffer texture.
  Format format = Format::rgba16f;
  /// Takes the storage that lets OpenCL use the texture with no copy. Make the `Interop` first.
  bool shared = false;
  std::string label = "texture";
  unsigned levels = 1;  ///< With more than one, filtering is trilinear.
  TextureKind kind = TextureKind::two_d;
  unsigned layers = 1;   ///< Of an array; the depth of a 3D texture.
  unsigned samples = 1;  ///< Of a 2D texture or a renderbuffer.
};

/// A texture or renderbuffer. It starts as zeros. Rows run from the bottom up, as everywhere in GL.
///
/// A handle's size, pixels, copies and bindings are those of one level: the first, unless `level` gave it.
class Texture : public Object {
 public:
  Texture(const Context& context, const TextureDescriptor& descriptor);
  /// The host's texture of any kind, which stays the host's to delete.
  static Texture borrow(const Context& context, unsigned name);
  static Texture borrow_renderbuffer(const Context& context, unsigned name);

  Texture(Texture&&) noexcept = default;
  Texture& operator=(Texture&&) noexcept = default;

  /// Another handle to the same GL texture.
  Texture alias() const { return *this; }
  /// Handles to a part of it.
  Texture level(unsigned index) const;
  Texture face(CubeFace face) const;
  unsigned level_index() const { return level_; }
  std::optional<CubeFace> cube_face() const { return face_; }

  /// Whether the host has deleted a borrowed texture, or given it another size or format.
  bool is_stale() const;
  /// Takes on the size and format that the host has since given a borrowed texture.
  void refresh();
  /// Replaces the storage with zeros of another size. Aliases, framebuffers and bindings follow. A side of 0,
  /// as of a minimised window, counts as 1.
  void resize(glm::uvec2 size);

  TextureKind kind() const;
  glm::uvec2 size() const;
  /// Of an array; the depth of a 3D texture; 6 for a whole cube.
  unsigned layers() const;
  unsigned levels() const;
  unsigned samples() const;
  /// Whether this handle is to a single 2D picture, such as a framebuffer takes.
  bool is_flat() const;
  std::size_t size_bytes() const { return pixel_bytes(format()) * size().x * size().y * layers(); }

  Format format() const;
  /// The format of its pixels in `read`, in `write` and on the OpenCL side. See `FormatInfo::plain`.
  Format plain_format() const { return format_info(format()).plain; }
  /// Whether it stores floating-point numbers, and so values above 1.
  bool is_float() const { return format_info(format()).number == Number::floating; }

  /// Fills every smaller level from the first.
  void generate_mipmaps() const;

  /// Replaces every pixel, with tight rows in `plain_format()`. It sets all samples of a pixel, and leaves
  /// any stencil undefined.
  void write(std::span<const std::byte> pixels) const;
  /// Waits for GL. Samples are resolved: colour to their mean, and depth to one of them.
  void read(std::span<std::byte> pixels) const;
  /// The pixels as values of `T`: whole pixels such as `glm::vec4`, or single channels.
  template <class T>
  std::vector<T> read() const {
    std::vector<T> values(size_bytes() / sizeof(T));
    read(std::as_writable_bytes(std::span{values}));
    return values;
  }

 private:
  Texture(const Context& context, unsigned name, bool is_renderbuffer);
  Texture(const Texture&) = default;
  unsigned level_ = 0;
  std::optional<CubeFace> face_;
};

}  // namespace baton::render
