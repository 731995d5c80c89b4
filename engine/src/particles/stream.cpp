#include "particles/stream.hpp"

namespace baton {

void Stream::clear() {
  used_ = 0;
  if (!staging_.empty()) bytes_ = staging().bytes();
}

void Stream::grow(std::size_t needed) {
  constexpr std::size_t smallest = 16384;
  const std::size_t size = std::max(2 * needed, smallest);
  std::vector<Staging> larger;
  larger.reserve(transfers_in_flight);
  while (larger.size() < transfers_in_flight) larger.emplace_back(queue_, size);
  on_device_ = compute::Buffer<std::byte>{queue_.context(), {.count = size, .label = "particle batches"}};
  larger.swap(staging_);
  const std::span<std::byte> written = bytes_.first(used_);
  bytes_ = staging().bytes();
  std::ranges::copy(written, bytes_.begin());
}

void Stream::upload() {
  if (used_ == 0 || !on_device_) return;
  staging().upload(queue_, *on_device_, used_);
  ++uploads_;
}

}  // namespace baton
