#pragma once

#include <baton/render/texture.hpp>

#include "opengl.hpp"

namespace baton::render {

struct Allocation {
  // Both before the name, so that they are freed after it.
  std::shared_ptr<Storage> storage;
  std::optional<Name> backing_buffer;
  Name name;
};

/// One level of a texture, or a renderbuffer, as GL describes it. All zeros if there is none.
struct Shape {
  TextureKind kind{};
  glm::uvec3 size{};  ///< The third counts layers, slices or faces.
  GLenum internal_format = 0;
  unsigned depth_bits = 0;
  unsigned samples = 0;
  /// Where a buffer texture's pixels are.
  GLuint buffer = 0;
  GLintptr offset = 0;
  bool operator==(const Shape&) const = default;
};

struct Object::State {
  Context context;
  GLenum type;  ///< `GL_BUFFER`, `GL_TEXTURE` or `GL_RENDERBUFFER`: each has names of its own.
  std::string label;
  bool shared = false;
  bool borrowed = false;
  std::shared_ptr<Allocation> allocation;

  std::size_t buffer_bytes = 0;

  Shape shape;
  Format format{};
  unsigned levels = 1;
  unsigned wanted_levels = 1;  ///< What a resize asks for.
  /// A plain 2D texture through which pixels reach a renderbuffer, or a multisampled or imported texture.
  std::optional<Texture> twin;
};

/// The function table, once it is known that GL may touch `object` on this thread.
const Gl& use(const Object& object);

/// NVIDIA keeps a copy on the host of what a transfer has touched, and serves later transfers from it though
/// OpenCL has written since. So only the GPU's own copies may touch such storage.
inline bool is_imported(const Object& object) {
  return object.storage() != nullptr && !object.storage()->is_in_host_memory();
}

/// Transfers through a buffer of their own, which suits any storage.
void upload(const Context& context, GLuint buffer, GLintptr offset, GLsizeiptr bytes, const void* from);
void download(const Context& context, GLuint buffer, GLintptr offset, GLsizeiptr bytes, void* to);

/// Throws unless Baton made `object`, and GL may touch it.
void require_resizable(const Object& object);

}  // namespace baton::render
