#pragma once

#include <span>
#include <type_traits>
#include <vector>

#include <baton/render/object.hpp>

namespace baton::render {

/// What a new `Buffer` is to be. Its count is in elements.
struct BufferDescriptor {
  std::size_t count = 0;  ///< In elements.
  /// Takes the storage that lets OpenCL use the buffer with no copy. Make the `Interop` first.
  bool shared = false;
  std::string label = "buffer";
};

/// A GL buffer, as bytes. It starts as zeros.
class RawBuffer : public Object {
 public:
  RawBuffer(const Context& context, const BufferDescriptor& descriptor, std::size_t element_size = 1);
  /// The host's buffer, which stays the host's to delete.
  static RawBuffer borrow(const Context& context, unsigned name) { return {name, context, 1}; }

  RawBuffer(RawBuffer&&) noexcept = default;
  RawBuffer& operator=(RawBuffer&&) noexcept = default;

  /// Another handle to the same GL buffer.
  RawBuffer alias() const { return *this; }
  std::size_t size_bytes() const;

  /// Whether the host has deleted a borrowed buffer, or given it another size.
  bool is_stale() const;
  /// Whether the host has it mapped in a way that forbids GL to use it.
  bool is_mapped_by_host() const;
  /// Takes on the size that the host has since given a borrowed buffer.
  void refresh();
  /// Replaces the storage with `count` elements of zeros, unless it has as many. Aliases and bindings follow.
  void resize(std::size_t count);

  void write_bytes(std::span<const std::byte> bytes, std::size_t offset = 0) const;
  /// Waits for GL.
  void read_bytes(std::span<std::byte> bytes, std::size_t offset = 0) const;

 protected:
  RawBuffer(unsigned name, const Context& context, std::size_t element_size);
  /// The byte offset of element `first`, once it is known that `count` elements from there fit.
  std::size_t offset_of(std::size_t first, std::size_t count, std::size_t element_size) const;

 private:
  RawBuffer(const RawBuffer&) = default;
  std::size_t element_size_;
};

/// A GL buffer of `T`: vertices, indices, indirect commands or storage.
template <class T>
class Buffer : public RawBuffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer(const Context& context, const BufferDescriptor& descriptor)
      : RawBuffer{context, descriptor, sizeof(T)} {}
  /// The host's buffer, which stays the host's to delete.
  static Buffer borrow(const Context& context, unsigned name) { return {name, context}; }

  std::size_t size() const { return size_bytes() / sizeof(T); }

  void write(std::span<const T> values, std::size_t first = 0) const {
    write_bytes(std::as_bytes(values), offset_of(first, values.size(), sizeof(T)));
  }
  /// Waits for GL.
  std::vector<T> read() const {
    std::vector<T> values(size());
    read_bytes(std::as_writable_bytes(std::span{values}));
    return values;
  }

 private:
  Buffer(unsigned name, const Context& context) : RawBuffer{name, context, sizeof(T)} {}
};

}  // namespace baton::render
