#pragma once

#include <map>

#include <baton/compute/queue.hpp>

// `cl_amd_bus_addressable_memory`: memory that another device on the bus writes, and the reverse.
// Everything here throws `unsupported` on a device that lacks the extension.
namespace baton::stream {

using ByteBuffer = compute::Buffer<std::byte>;

/// Whether the device has `cl_amd_bus_addressable_memory`.
bool has_bus_addressing(const compute::Device& device);

/// Where another device writes a buffer's bytes, and then the 32-bit marker that says that they are there.
/// Both are physical addresses, and neither is zero. They are multiples of `bus_page_bytes`.
struct BusAddress {
  std::uint64_t surface = 0;
  std::uint64_t marker = 0;
  bool operator==(const BusAddress&) const = default;
};

/// Bus addresses are multiples of this.
inline constexpr std::uint64_t bus_page_bytes = 4096;

/// Device memory that another device can write by DMA. It cannot be pinned, and has no sub-buffers.
class BusBuffer {
 public:
  /// The descriptor counts bytes.
  BusBuffer(const compute::Context& context, const compute::BufferDescriptor& descriptor);

  const ByteBuffer& bytes() const { return bytes_; }

  /// Holds later commands of `queue` back until the other device has written `value` to the marker. Until
  /// then nothing can finish the queue. Throws `invalid_argument` unless the buffer was made resident.
  compute::Event wait_signal(compute::Queue& queue, std::uint32_t value,
                             std::span<const compute::Event> after = {}) const;

 private:
  friend class Residency;
  ByteBuffer bytes_;
  mutable bool is_resident_ = false;
};

/// Fixes buffers in the device's memory, which gives them addresses. It only enqueues, and its destructor
/// waits.
class Residency {
 public:
  Residency(compute::Queue& queue, std::span<const BusBuffer* const> buffers,
            std::span<const compute::Event> after = {});

  const compute::Event& event() const { return addresses_.event(); }
  /// Waits, and gives an address for each buffer, once. Throws `out_of_memory` if one could not be fixed.
  std::vector<BusAddress> get();

 private:
  compute::Pending<std::vector<BusAddress>> addresses_;
};

/// The same for one buffer, blocking.
BusAddress make_resident(compute::Queue& queue, const BusBuffer& buffer);

/// Another device's memory, which this one can only write: it cannot be read or mapped, and has no
/// sub-buffers.
class RemoteBuffer {
 public:
  RemoteBuffer(const compute::Context& context, BusAddress address, std::size_t size_bytes,
               const std::string& label = "remote buffer");

  const ByteBuffer& bytes() const { return bytes_; }

  /// Writes `value` at `offset` bytes past the marker, once the earlier commands of an in-order queue have
  /// run. Throws `invalid_argument` unless it is above the last value written there, and `out_of_range` if
  /// the write would pass the buffer's size.
  compute::Event write_signal(compute::Queue& queue, std::uint32_t value, std::uint64_t offset = 0,
                              std::span<const compute::Event> after = {});

 private:
  ByteBuffer bytes_;
  std::map<std::uint64_t, std::uint32_t> last_values_;
};

}  // namespace baton::stream
