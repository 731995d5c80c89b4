#pragma once

#include <baton/stream/bus.hpp>

namespace baton::stream {

/// How a stream's frames reach the device.
enum class Transport {
  bus,     ///< Bus-addressable memory, which a card can write by DMA. A thread can fill it too.
  pinned,  ///< Pinned host memory, uploaded on a queue of its own.
};

/// What a new `Stream` is to be.
struct StreamDescriptor {
  std::size_t frame_bytes = 0;
  /// At least 3: one being read, one ready and one being filled. A fourth covers kernels that are still
  /// running.
  unsigned slots = 4;
  /// By default `bus` where it works. One that is named and cannot work is an error.
  std::optional<Transport> transport = {};
  std::string label = "stream";
};

/// What has become of a stream's frames so far.
struct StreamStatistics {
  std::uint64_t consumed = 0;  ///< Frames that `latest` has returned as new.
  /// Frames that a newer one overtook, that found no free slot, or whose upload failed.
  std::uint64_t dropped = 0;
};

/// The frame that a consumer holds.
struct Frame {
  /// For kernels to read.
  const ByteBuffer& bytes() const { return *buffer; }

  const ByteBuffer* buffer = nullptr;
  std::uint32_t marker = 0;
  bool is_new = false;  ///< Whether the call before gave another frame.
};

class Ring;

/// A slot that a thread is filling. If it goes unpublished, nobody sees what it holds.
class Draft {
 public:
  Draft(Draft&&) noexcept = default;
  Draft& operator=(Draft&&) = delete;
  ~Draft();

  /// Pinned memory, which holds an older frame. Empty once published.
  std::span<std::byte> bytes() const { return ring_ ? bytes_ : std::span<std::byte>{}; }
  /// Starts the upload. The marker must be above every earlier one, and is by default the next.
  void publish(std::optional<std::uint32_t> marker = {});

 private:
  friend class Producer;
  Draft(std::shared_ptr<Ring> ring, std::size_t slot);
  std::shared_ptr<Ring> ring_;
  std::size_t slot_;
  std::span<std::byte> bytes_;
};

/// A slot lent to a card: it writes a frame at `address.surface`, and then `marker` at `address.marker`.
struct DmaTarget {
  BusAddress address;
  std::uint32_t marker = 0;
};

/// The filling end of a stream, for any thread. It may outlive the stream, and then gets no more slots.
class Producer {
 public:
  /// A free slot, or else that of the oldest unread frame but the newest. With none, the frame counts as
  /// dropped. It may wait for an upload, but never for the consumer.
  std::optional<Draft> begin() const;
  /// The same for a card, which may hold several. Having none to give drops no frame.
  /// Throws `unsupported` unless the transport is `bus`.
  std::optional<DmaTarget> lend() const;
  /// Takes back every slot that was lent and is not signalled. Stop the card first.
  void recall() const;
  bool is_closed() const;

 private:
  friend class Stream;
  explicit Producer(std::shared_ptr<Ring> ring) : ring_{std::move(ring)} {}
  std::shared_ptr<Ring> ring_;
};

/// A ring of frames from an outside producer. The consumer sees only whole frames, and never waits.
/// Stop a card before the stream and its producers go: its memory goes with them.
class Stream {
 public:
  Stream(const compute::Context& context, const StreamDescriptor& descriptor);
  Stream(Stream&&) noexcept = default;
  Stream& operator=(Stream&&) = delete;
  ~Stream();

  Producer producer() const { return Producer{ring_}; }
  Transport transport() const;
  StreamStatistics statistics() const;

  /// The newest whole frame, which is the last one again if none has come since, or null before the first.
  /// It is safe for the commands that `queue` gets until the next call.
  const Frame* latest(compute::Queue& queue);

 private:
  std::shared_ptr<Ring> ring_;
};

}  // namespace baton::stream
