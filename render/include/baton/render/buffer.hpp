#pragma once

#include <span>
#include <type_traits>
#include <vector>

#include <baton/render/object.hpp>

namespace baton::render {

struct BufferDescriptor {
  std::size_t count = 0;  ///< In elements.
  /// Takes the storage that lets OpenCL use the buffer with no copy. Make the `Interop` first.
  bool shared = false;
  std::string label = "buffer";
};

/// A GL buffer of a fixed size, as bytes. It starts as zeros.
class RawBuffer : public Object {
 public:
  RawBuffer(const Context& context, const BufferDescriptor& descriptor, std::size_t element_size = 1);

  RawBuffer(RawBuffer&&) noexcept = default;
  RawBuffer& operator=(RawBuffer&&) noexcept = default;

  /// Another handle to the same GL buffer.
  RawBuffer alias() const { return *this; }
  std::size_t size_bytes() const { return size_bytes_; }

  void write_bytes(std::span<const std::byte> bytes, std::size_t offset = 0) const;
  /// Waits for GL.
  void read_bytes(std::span<std::byte> bytes, std::size_t offset = 0) const;

 protected:
  /// The byte offset of element `first`, once it is known that `count` elements from there fit.
  std::size_t offset_of(std::size_t first, std::size_t count, std::size_t element_size) const;

 private:
  RawBuffer(const RawBuffer&) = default;
  std::size_t size_bytes_ = 0;
};

/// A GL buffer of `T`: vertices, indices or storage.
template <class T>
class Buffer : public RawBuffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer(const Context& context, const BufferDescriptor& descriptor)
      : RawBuffer{context, descriptor, sizeof(T)} {}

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
};

}  // namespace baton::render
