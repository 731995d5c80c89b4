#pragma once

#include <type_traits>

#include <baton/compute/memory.hpp>

namespace baton::compute {

/// What a new `Buffer` is to be. Its count is in elements.
struct BufferDescriptor {
  std::size_t count = 0;  ///< In elements.
  Access access = Access::read_write;
  std::string label = "buffer";
  HostAccess host_access = HostAccess::read_write;
  bool pinned = false;  ///< In host memory that the device reaches directly: for staging, and cheap to map.
};

/// A box of a buffer that is laid out in rows and slices. It refers to the buffer that it was made from.
template <class T>
struct Rectangle {
  using value_type = T;
  detail::Region region;
};

namespace detail {

/// The part of `Buffer` that does not depend on the element type.
class UntypedBuffer : public Memory {
 protected:
  UntypedBuffer(const Context& context, BufferDescriptor descriptor, std::size_t element_size,
                const HostData* host = nullptr);
  UntypedBuffer(const Context& context, _cl_mem* native, Access access, std::string label);

  UntypedBuffer retyped(std::size_t element_size) const;
  UntypedBuffer sliced(std::size_t offset, std::size_t count, std::size_t element_size) const;
  UntypedBuffer detached() const;
  Region boxed(const Box& box, Pitch pitch, std::size_t element_size) const;

 private:
  using Memory::Memory;
};

}  // namespace detail

/// An array of `T` in device memory. Offsets and counts are in elements.
template <class T>
class Buffer : public detail::UntypedBuffer {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  using value_type = T;

  /// Its contents are undefined until written.
  Buffer(const Context& context, BufferDescriptor descriptor)
      : UntypedBuffer{context, std::move(descriptor), sizeof(T)} {}

  /// A copy of `values`. The descriptor's count may be left out.
  static Buffer copy_of(const Context& context, std::span<const T> values, BufferDescriptor descriptor = {}) {
    return Buffer{context, std::move(descriptor), {std::as_bytes(values)}};
  }
  /// A buffer that lives in `values`, which must outlast its commands (see `keep_alive`). The host sees the
  /// device's writes while it holds a mapping.
  static Buffer over(const Context& context, std::span<T> values, BufferDescriptor descriptor = {}) {
    return Buffer{context, std::move(descriptor), {std::as_bytes(values), true}};
  }
  /// Adds a reference to a buffer that was made elsewhere.
  static Buffer wrap(const Context& context, _cl_mem* native, Access access, std::string label) {
    return Buffer{context, native, access, std::move(label)};
  }

  std::size_t size() const { return size_bytes() / sizeof(T); }

  /// The same storage as elements of another type. Throws if bytes would be left over.
  template <class Other>
  Buffer<Other> as() const {
    return Buffer<Other>{retyped(sizeof(Other))};
  }

  /// A view of some elements for transfers, fills and maps. It starts anywhere and allocates nothing.
  Buffer slice(std::size_t offset, std::size_t count) const {
    return Buffer{sliced(offset, count, sizeof(T))};
  }
  Buffer slice(std::size_t offset) const { return slice(offset, offset < size() ? size() - offset : 1); }

  /// A view that kernels take too. It starts at a multiple of `DeviceInfo::alignment_bytes`.
  Buffer sub_buffer(std::size_t offset, std::size_t count) const {
    return Buffer{slice(offset, count).detached()};
  }

  /// The elements in `box`, where rows and slices lie `pitch` apart.
  Rectangle<T> rectangle(const Box& box, Pitch pitch = {}) const { return {boxed(box, pitch, sizeof(T))}; }

 private:
  template <class>
  friend class Buffer;
  explicit Buffer(UntypedBuffer&& untyped) : UntypedBuffer{std::move(untyped)} {}
  Buffer(const Context& context, BufferDescriptor descriptor, const detail::HostData& host)
      : UntypedBuffer{context, std::move(descriptor), sizeof(T), &host} {}
  Buffer(const Context& context, _cl_mem* native, Access access, std::string label)
      : UntypedBuffer{context, native, access, std::move(label)} {}
};

}  // namespace baton::compute
