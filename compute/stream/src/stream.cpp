#include <baton/core/error.hpp>

#include "ring.hpp"

namespace baton::stream {

Draft::Draft(std::shared_ptr<Ring> ring, std::size_t slot)
    : ring_{std::move(ring)}, slot_{slot}, bytes_{ring_->host_bytes(slot)} {}

Draft::~Draft() {
  if (ring_) ring_->abandon(slot_);
}

void Draft::publish(std::optional<std::uint32_t> marker) {
  if (!ring_) throw Error{ErrorCode::invalid_argument, "draft", "is published already"};
  ring_->publish(slot_, marker);
  ring_.reset();
}

std::optional<Draft> Producer::begin() const {
  const std::optional<std::size_t> slot = ring_->claim(true);
  return slot ? std::optional{Draft{ring_, *slot}} : std::nullopt;
}

std::optional<DmaTarget> Producer::lend() const {
  return ring_->lend();
}

void Producer::recall() const {
  ring_->recall();
}

bool Producer::is_closed() const {
  return ring_->is_closed();
}

Stream::Stream(const compute::Context& context, const StreamDescriptor& descriptor)
    : ring_{std::make_shared<Ring>(context, descriptor)} {}

Stream::~Stream() {
  if (ring_) ring_->close();
}

Transport Stream::transport() const {
  return ring_->transport();
}

StreamStatistics Stream::statistics() const {
  return ring_->statistics();
}

const Frame* Stream::latest(compute::Queue& queue) {
  return ring_->latest(queue);
}

}  // namespace baton::stream
