#pragma once

#include <baton/compute/event.hpp>
#include <baton/compute/memory.hpp>

namespace baton::compute {

/// What the host will do with a mapping.
enum class MapAccess {
  read_write,
  read,
  write,
  overwrite,  ///< Every byte will be written, so the old contents need not be fetched.
};

namespace detail {

struct Submission;

/// Device memory that is visible to the host until this object goes.
class MappedBytes {
 public:
  MappedBytes() = default;
  MappedBytes(const Submission& submission, const Region& region, MapAccess access);
  MappedBytes(MappedBytes&& other) noexcept { swap(other); }
  MappedBytes& operator=(MappedBytes other) noexcept {
    swap(other);
    return *this;
  }
  ~MappedBytes();

  /// Ends the mapping early. The event is for other queues to wait on.
  Event unmap();

 protected:
  std::span<std::byte> bytes() const { return view_.bytes; }
  Pitch pitch() const { return view_.pitch; }
  std::span<std::byte> row_bytes(std::size_t y, std::size_t z, std::size_t element_size) const;

 private:
  struct View {
    std::shared_ptr<const void> lender;
    std::shared_ptr<Memory::State> memory;
    std::shared_ptr<_cl_command_queue> queue;
    bool out_of_order = false;
    std::span<std::byte> bytes;
    Extent extent;  ///< x is in bytes.
    Pitch pitch;
  };
  void swap(MappedBytes& other) noexcept { std::swap(view_, other.view_); }
  int enqueue_unmap(_cl_event** done) noexcept;
  View view_;
};

}  // namespace detail

/// A buffer's elements as a contiguous range on the host. Unmaps when it goes.
template <class T>
class Mapping : public detail::MappedBytes {
 public:
  using MappedBytes::MappedBytes;

  T* data() const { return reinterpret_cast<T*>(bytes().data()); }
  std::size_t size() const { return bytes().size() / sizeof(T); }
  T* begin() const { return data(); }
  T* end() const { return data() + size(); }
  T& operator[](std::size_t index) const { return data()[index]; }
};

/// An image's pixels on the host, in the driver's own pitch. Unmaps when it goes.
class ImageMapping : public detail::MappedBytes {
 public:
  using MappedBytes::bytes;
  using MappedBytes::MappedBytes;
  using MappedBytes::pitch;

  /// One row of the mapped region, as pixels or as channels.
  template <class T>
  std::span<T> row(std::size_t y, std::size_t z = 0) const {
    const std::span<std::byte> found = row_bytes(y, z, sizeof(T));
    return {reinterpret_cast<T*>(found.data()), found.size() / sizeof(T)};
  }
};

}  // namespace baton::compute
