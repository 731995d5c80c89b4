#pragma once

#include <type_traits>

#include <baton/compute/memory.hpp>

namespace baton::compute {

struct BufferDescriptor {
  std::size_t count = 0;  ///< In elements.
  Access access = Access::read_write;
  std::string label = "buffer";
};

/// An array of `T` in device memory. Its contents are undefined until written.
template <class T>
class Buffer : public Memory {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  Buffer(const Context& context, BufferDescriptor descriptor)
      : Memory{context, descriptor.count, sizeof(T), descriptor.access, std::move(descriptor.label)} {}

  /// Adds a reference to a buffer that was made elsewhere.
  static Buffer wrap(const Context& context, _cl_mem* native, Access access, std::string label) {
    return Buffer{context, native, access, std::move(label)};
  }

  std::size_t size() const { return size_bytes() / sizeof(T); }

  /// The same storage as elements of another type. Throws if bytes would be left over.
  template <class Other>
  Buffer<Other> as() const {
    return Buffer<Other>{*this, sizeof(Other)};
  }

 private:
  template <class>
  friend class Buffer;
  Buffer(const Context& context, _cl_mem* native, Access access, std::string label)
      : Memory{context, native, access, std::move(label)} {}
  Buffer(const Memory& viewed, std::size_t element_size) : Memory{viewed, element_size} {}
};

}  // namespace baton::compute
