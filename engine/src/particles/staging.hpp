#pragma once

#include <baton/compute/queue.hpp>

namespace baton {

/// Pinned host memory for one transfer at a time. Drivers make the host wait for a transfer from any other
/// kind.
class Staging {
 public:
  Staging(compute::Queue& queue, std::size_t bytes)
      : pinned_{queue.context(), {.count = bytes, .label = "staging", .pinned = true}},
        mapping_{queue.map(pinned_)} {}

  std::size_t size() const { return pinned_.size(); }
  bool is_idle() const { return transfer_.is_ready(); }
  /// Waits for the last transfer.
  std::span<std::byte> bytes() {
    transfer_.get();
    return {mapping_.data(), mapping_.size()};
  }

  void upload(compute::Queue& queue, const compute::Buffer<std::byte>& to, std::size_t count) {
    transfer_ = queue.async().write(to, bytes().first(count));
  }
  void download(compute::Queue& queue, const compute::Buffer<std::byte>& from) {
    transfer_ = queue.async().read(from, bytes().first(from.size()));
  }

 private:
  compute::Buffer<std::byte> pinned_;
  compute::Mapping<std::byte> mapping_;
  compute::Pending<std::span<std::byte>> transfer_;
};

/// How many uploads or reports may be on their way before the host waits for the device.
inline constexpr std::size_t transfers_in_flight = 8;

}  // namespace baton
