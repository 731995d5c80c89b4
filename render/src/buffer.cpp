#include <limits>

#include <fmt/core.h>

#include <baton/core/error.hpp>
#include <baton/render/buffer.hpp>

#include "object_state.hpp"

namespace baton::render {
namespace {

GLint64 buffer_parameter(const Gl& gl, GLuint buffer, GLenum name) {
  GLint64 value = 0;
  if (gl.IsBuffer(buffer) == GL_TRUE) gl.GetNamedBufferParameteri64v(buffer, name, &value);
  return value;
}

void allocate(Object::State& state, std::size_t count, std::size_t element_size) {
  const Context& context = state.context;
  const Gl& gl = enter(context, state.label);
  if (count == 0)
    throw Error{ErrorCode::invalid_argument, state.label, "a buffer needs at least one element"};
  const auto too_large = [&] {
    context.state().reported_errors.clear();
    return Error{ErrorCode::out_of_memory, state.label,
                 fmt::format("OpenGL cannot allocate {} elements of {} bytes", count, element_size)};
  };
  if (count > std::numeric_limits<GLsizeiptr>::max() / element_size) throw too_large();
  const auto bytes = static_cast<GLsizeiptr>(count * element_size);

  auto allocation = std::make_shared<Allocation>(Allocation{.name = create_buffer(context)});
  const GLuint name = allocation->name.get();
  if (const auto provider = state.shared ? context.state().storage_provider() : nullptr)
    allocation->storage = provider->back_buffer(name, bytes);
  if (!allocation->storage) gl.NamedBufferStorage(name, bytes, nullptr, GL_DYNAMIC_STORAGE_BIT);

  // A borrowed context's error flag is the host's, so success is read from the object.
  if (buffer_parameter(gl, name, GL_BUFFER_SIZE) != bytes) throw too_large();
  gl.ClearNamedBufferData(name, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, nullptr);
  check(context, state.label);
  state.allocation = std::move(allocation);
  state.buffer_bytes = bytes;
}

void adopt(Object::State& state, GLuint name, std::size_t element_size) {
  const Gl& gl = enter(state.context, state.label);
  const std::size_t bytes = buffer_parameter(gl, name, GL_BUFFER_SIZE);
  if (bytes == 0)
    throw Error{ErrorCode::invalid_argument, state.label, "has no storage",
                "give it storage before borrowing it"};
  if (bytes % element_size != 0)
    throw Error{ErrorCode::invalid_argument, state.label,
                fmt::format("its {} bytes are not whole elements of {}", bytes, element_size)};
  state.allocation = std::make_shared<Allocation>(Allocation{.name = {state.context, name, nullptr}});
  state.buffer_bytes = bytes;
}

}  // namespace

void upload(const Context& context, GLuint buffer, GLintptr offset, GLsizeiptr bytes, const void* from) {
  const Gl& gl = context.state().gl;
  const Name carrier = create_buffer(context);
  gl.NamedBufferStorage(carrier.get(), bytes, from, 0);
  gl.CopyNamedBufferSubData(carrier.get(), buffer, 0, offset, bytes);
}

void download(const Context& context, GLuint buffer, GLintptr offset, GLsizeiptr bytes, void* to) {
  const Gl& gl = context.state().gl;
  const Name carrier = create_buffer(context);
  gl.NamedBufferStorage(carrier.get(), bytes, nullptr, GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT);
  gl.CopyNamedBufferSubData(buffer, carrier.get(), offset, 0, bytes);
  gl.GetNamedBufferSubData(carrier.get(), 0, bytes, to);
}

RawBuffer::RawBuffer(const Context& context, const BufferDescriptor& descriptor, std::size_t element_size)
    : element_size_{element_size} {
  state_ = std::make_shared<State>(State{context, GL_BUFFER, descriptor.label, descriptor.shared});
  allocate(*state_, descriptor.count, element_size);
}

RawBuffer::RawBuffer(unsigned name, const Context& context, std::size_t element_size)
    : element_size_{element_size} {
  state_ = std::make_shared<State>(State{
      .context = context, .type = GL_BUFFER, .label = fmt::format("buffer {}", name), .borrowed = true});
  adopt(*state_, name, element_size);
}

std::size_t RawBuffer::size_bytes() const {
  return state_->buffer_bytes;
}

bool RawBuffer::is_stale() const {
  return std::cmp_not_equal(buffer_parameter(enter(context(), label()), name(), GL_BUFFER_SIZE),
                            size_bytes());
}

bool RawBuffer::is_mapped_by_host() const {
  const Gl& gl = enter(context(), label());
  return buffer_parameter(gl, name(), GL_BUFFER_MAPPED) == GL_TRUE &&
         (buffer_parameter(gl, name(), GL_BUFFER_ACCESS_FLAGS) & GL_MAP_PERSISTENT_BIT) == 0;
}

void RawBuffer::refresh() {
  use(*this);
  if (is_borrowed()) adopt(*state_, name(), element_size_);
}

void RawBuffer::resize(std::size_t count) {
  require_resizable(*this);
  if (count != size_bytes() / element_size_) allocate(*state_, count, element_size_);
}

std::size_t RawBuffer::offset_of(std::size_t first, std::size_t count, std::size_t element_size) const {
  const std::size_t size = size_bytes() / element_size;
  if (first > size || count > size - first)
    throw Error{ErrorCode::out_of_range, label(),
                fmt::format("{} elements from {} do not fit in its {}", count, first, size)};
  return first * element_size;
}

void RawBuffer::write_bytes(std::span<const std::byte> bytes, std::size_t offset) const {
  const auto start = static_cast<GLintptr>(offset_of(offset, bytes.size(), 1));
  const Gl& gl = use(*this);
  if (bytes.empty()) return;
  if (storage() || is_borrowed()) {
    upload(context(), name(), start, std::ssize(bytes), bytes.data());
  } else {
    gl.NamedBufferSubData(name(), start, std::ssize(bytes), bytes.data());
  }
  check(context(), label());
}

void RawBuffer::read_bytes(std::span<std::byte> bytes, std::size_t offset) const {
  const auto start = static_cast<GLintptr>(offset_of(offset, bytes.size(), 1));
  use(*this);
  if (!bytes.empty()) download(context(), name(), start, std::ssize(bytes), bytes.data());
  check(context(), label());
}

}  // namespace baton::render
