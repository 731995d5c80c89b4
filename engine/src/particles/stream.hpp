#pragma once

#include <cstring>

#include "particles/staging.hpp"

namespace baton {

/// The batches and birth runs of every emitter for one round of launches, sent to the device in one transfer.
/// Places in it are counted in units of 16 bytes.
class Stream {
 public:
  static constexpr std::size_t unit = 16;

  explicit Stream(compute::Queue& queue) : queue_{queue} {}

  /// Starts on the next transfer, whose values are written straight into pinned memory.
  void clear();
  std::uint32_t end() const { return static_cast<std::uint32_t>(used_ / unit); }

  /// Makes room for `count` values that `put` fills in later.
  template <class T>
  std::uint32_t reserve(std::size_t count) {
    const std::uint32_t place = end();
    const std::size_t needed = used_ + (count * sizeof(T) + unit - 1) / unit * unit;
    if (needed > bytes_.size()) grow(needed);
    used_ = needed;
    return place;
  }
  template <class T>
  void put(std::uint32_t place, std::size_t index, const T& value) {
    std::memcpy(&bytes_[place * unit + index * sizeof(T)], &value, sizeof(T));
  }
  template <class T>
  void push(const T& value) {
    put(reserve<T>(1), 0, value);
  }

  void upload();
  /// Valid after an upload.
  compute::Argument argument() const {
    return on_device_ ? compute::Argument::of(*on_device_) : compute::Argument::of(nullptr);
  }

 private:
  Staging& staging() { return staging_[uploads_ % transfers_in_flight]; }
  void grow(std::size_t needed);

  compute::Queue& queue_;
  std::span<std::byte> bytes_;
  std::size_t used_ = 0;
  std::optional<compute::Buffer<std::byte>> on_device_;
  std::vector<Staging> staging_;
  std::size_t uploads_ = 0;
};

}  // namespace baton
