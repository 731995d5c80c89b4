#include <limits>

#include <fmt/core.h>

#include <baton/core/error.hpp>
#include <baton/render/buffer.hpp>

#include "object_state.hpp"

namespace baton::render {
namespace {

Name create_buffer(const Context& context, std::string_view label) {
  return create_name<&Gl::CreateBuffers, &Gl::DeleteBuffers>(context, label);
}

}  // namespace

RawBuffer::RawBuffer(const Context& context, const BufferDescriptor& descriptor, std::size_t element_size)
    : size_bytes_{descriptor.count * element_size} {
  const std::string& label = descriptor.label;
  if (descriptor.count == 0)
    throw Error{ErrorCode::invalid_argument, label, "a buffer needs at least one element"};
  const auto too_large = [&] {
    context.state().reported_errors.clear();
    return Error{
        ErrorCode::out_of_memory, label,
        fmt::format("OpenGL cannot allocate {} elements of {} bytes", descriptor.count, element_size)};
  };
  if (descriptor.count > std::numeric_limits<GLsizeiptr>::max() / element_size) throw too_large();

  state_ = std::make_shared<State>(State{.name = create_buffer(context, label), .label = label});
  const Gl& gl = use(*this);
  if (const auto provider = descriptor.shared ? context.state().storage_provider() : nullptr)
    state_->storage = provider->back_buffer(name(), size_bytes_);
  if (!storage())
    gl.NamedBufferStorage(name(), static_cast<GLsizeiptr>(size_bytes_), nullptr, GL_DYNAMIC_STORAGE_BIT);

  // A borrowed context's error flag is the host's, so success is read from the object.
  GLint64 allocated = 0;
  gl.GetNamedBufferParameteri64v(name(), GL_BUFFER_SIZE, &allocated);
  if (std::cmp_not_equal(allocated, size_bytes_)) throw too_large();
  gl.ClearNamedBufferData(name(), GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, nullptr);
  check(context, label);
}

std::size_t RawBuffer::offset_of(std::size_t first, std::size_t count, std::size_t element_size) const {
  const std::size_t size = size_bytes_ / element_size;
  if (first > size || count > size - first)
    throw Error{ErrorCode::out_of_range, label(),
                fmt::format("{} elements from {} do not fit in its {}", count, first, size)};
  return first * element_size;
}

void RawBuffer::write_bytes(std::span<const std::byte> bytes, std::size_t offset) const {
  const auto start = static_cast<GLintptr>(offset_of(offset, bytes.size(), 1));
  const Gl& gl = use(*this);
  if (bytes.empty()) return;
  if (storage()) {
    // Imported storage takes no direct upload.
    const Name upload = create_buffer(context(), label());
    gl.NamedBufferStorage(upload.get(), std::ssize(bytes), bytes.data(), 0);
    gl.CopyNamedBufferSubData(upload.get(), name(), 0, start, std::ssize(bytes));
  } else {
    gl.NamedBufferSubData(name(), start, std::ssize(bytes), bytes.data());
  }
  check(context(), label());
}

// Always through a copy: NVIDIA answers a direct read of imported storage from a stale cache.
void RawBuffer::read_bytes(std::span<std::byte> bytes, std::size_t offset) const {
  const auto start = static_cast<GLintptr>(offset_of(offset, bytes.size(), 1));
  const Gl& gl = use(*this);
  if (bytes.empty()) return;
  const Name download = create_buffer(context(), label());
  gl.NamedBufferStorage(download.get(), std::ssize(bytes), nullptr, GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
  gl.CopyNamedBufferSubData(name(), download.get(), start, 0, std::ssize(bytes));
  gl.GetNamedBufferSubData(download.get(), 0, std::ssize(bytes), bytes.data());
  check(context(), label());
}

}  // namespace baton::render
