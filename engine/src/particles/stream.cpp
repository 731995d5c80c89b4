#include "particles/stream.hpp"

namespace baton {

void Stream::upload(compute::Queue& queue) {
  if (used_ == 0) return;
  if (!on_device_ || on_device_->size() < used_) {
    constexpr std::size_t smallest = 16384;
    const std::size_t size = std::max(bytes_.size(), smallest);
    std::vector<Staging> larger;
    larger.reserve(transfers_in_flight);
    while (larger.size() < transfers_in_flight) larger.emplace_back(queue, size);
    on_device_ = compute::Buffer<std::byte>{queue.context(), {.count = size, .label = "particle batches"}};
    staging_ = std::move(larger);
  }
  staging_[uploads_++ % transfers_in_flight].upload(queue, *on_device_, std::span{bytes_}.first(used_));
}

}  // namespace baton
