#pragma once

#include <mutex>

#include <baton/stream/stream.hpp>

#include "opencl.hpp"

namespace baton::stream {

/// A stream's slots, and whose turn each is. No thread waits for the device while it holds the lock.
class Ring {
 public:
  Ring(const compute::Context& context, const StreamDescriptor& descriptor);
  Ring(const Ring&) = delete;
  Ring& operator=(const Ring&) = delete;
  ~Ring();

  Transport transport() const { return slots_.front().bus ? Transport::bus : Transport::pinned; }
  StreamStatistics statistics();
  void close();
  bool is_closed();

  /// A slot that is the caller's until `publish` or `abandon`.
  std::optional<std::size_t> claim(bool counts_as_drop);
  std::span<std::byte> host_bytes(std::size_t slot) const { return slots_[slot].host; }
  void publish(std::size_t slot, std::optional<std::uint32_t> marker);
  void abandon(std::size_t slot);

  std::optional<DmaTarget> lend();
  void recall();

  const Frame* latest(compute::Queue& queue);

 private:
  enum class Phase {
    free,
    claimed,
    uploading,  // until its event completes
    lent,       // the same, but the event waits for a card
    ready,
    held,
    retiring,  // the consumer's kernels may still run, until its event completes
  };

  /// What only a slot that a card can write has.
  struct Bus {
    BusBuffer buffer;
    BusAddress address;
    /// Its own, so that one silent slot blocks no other. Nothing waits for it as it goes.
    cl::CommandQueue waits;
  };

  struct Slot {
    std::optional<Bus> bus;
    ByteBuffer on_device;
    compute::Mapping<std::byte> host;
    Phase phase = Phase::free;
    std::uint32_t marker = 0;
    compute::Event event;
  };

  void make_slots(const StreamDescriptor& descriptor, Transport transport);
  template <class Start>
  std::uint32_t start_arrival(std::size_t slot, std::optional<std::uint32_t> marker, Phase phase,
                              Start start);
  // These need the lock.
  void poll();
  Slot* newest(Phase phase);
  Slot* spare();
  void drop(Slot& slot);

  const compute::Context context_;
  const std::string label_;
  compute::Queue uploads_;
  std::vector<Slot> slots_;

  std::mutex mutex_;
  std::uint32_t last_marker_ = 0;
  StreamStatistics statistics_;
  bool is_closed_ = false;
  Frame frame_;
  cl::CommandQueue reader_;
};

}  // namespace baton::stream
