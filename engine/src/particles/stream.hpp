#pragma once

#include <cstring>

#include "particles/staging.hpp"

namespace baton {

/// The batches and birth runs of every emitter for one round of launches, sent to the device in one transfer.
/// Places in it are counted in units of 16 bytes.
class Stream {
 public:
  static constexpr std::size_t unit = 16;

  void clear() { used_ = 0; }
  std::uint32_t end() const { return static_cast<std::uint32_t>(used_ / unit); }

  /// Makes room for `count` values that `put` fills in later.
  template <class T>
  std::uint32_t reserve(std::size_t count) {
    const std::uint32_t place = end();
    used_ += (count * sizeof(T) + unit - 1) / unit * unit;
    if (used_ > bytes_.size()) bytes_.resize(2 * used_);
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

  void upload(compute::Queue& queue);
  /// Valid after an upload.
  compute::Argument argument() const {
    return on_device_ ? compute::Argument::of(*on_device_) : compute::Argument::of(nullptr);
  }

 private:
  std::vector<std::byte> bytes_;
  std::size_t used_ = 0;
  std::optional<compute::Buffer<std::byte>> on_device_;
  std::vector<Staging> staging_;
  std::size_t uploads_ = 0;
};

}  // namespace baton
