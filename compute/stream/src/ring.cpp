#include "ring.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <baton/core/error.hpp>

namespace baton::stream {

using compute::check;
using compute::Event;
using compute::EventStatus;

Ring::Ring(const compute::Context& context, const StreamDescriptor& descriptor)
    : context_{context}, label_{descriptor.label}, uploads_{context} {
  if (descriptor.slots < 3 || descriptor.slots > 64)
    throw Error{ErrorCode::invalid_argument, label_,
                fmt::format("needs 3 to 64 slots, not {}", descriptor.slots)};
  const bool has_bus = has_bus_addressing(context.device());
  const Transport first = descriptor.transport.value_or(has_bus ? Transport::bus : Transport::pinned);
  try {
    make_slots(descriptor, first);
  } catch (const Error& error) {
    // The bus reaches only a small window of the device's memory.
    if (descriptor.transport || first != Transport::bus || error.code() != ErrorCode::out_of_memory) throw;
    slots_.clear();
    make_slots(descriptor, Transport::pinned);
  }
}

Ring::~Ring() {
  try {
    recall();
  } catch (const Error& error) {
    if (context_.options().log) context_.options().log(LogLevel::warning, error.what());
  }
}

void Ring::make_slots(const StreamDescriptor& descriptor, Transport transport) {
  const compute::BufferDescriptor frame{descriptor.frame_bytes, Access::read_only, label_};
  for (unsigned i = 0; i < descriptor.slots; ++i) {
    std::optional<Bus> bus;
    if (transport == Transport::bus) {
      BusBuffer buffer{context_, frame};
      const BusAddress address = make_resident(uploads_, buffer);
      bus.emplace(Bus{std::move(buffer), address, cl::CommandQueue{compute::Queue{context_}.native(), true}});
    }
    ByteBuffer on_device = bus ? bus->buffer.bytes().as<std::byte>() : ByteBuffer{context_, frame};
    const ByteBuffer pinned{context_, {.count = frame.count, .label = label_, .pinned = true}};
    slots_.push_back(
        {std::move(bus), std::move(on_device), uploads_.map(pinned, compute::MapAccess::overwrite)});
  }
}

StreamStatistics Ring::statistics() {
  const std::scoped_lock lock{mutex_};
  return statistics_;
}

void Ring::close() {
  const std::scoped_lock lock{mutex_};
  is_closed_ = true;
}

bool Ring::is_closed() {
  const std::scoped_lock lock{mutex_};
  return is_closed_;
}

void Ring::drop(Slot& slot) {
  slot.phase = Phase::free;
  ++statistics_.dropped;
}

void Ring::poll() {
  for (Slot& slot : slots_) {
    if (slot.phase != Phase::uploading && slot.phase != Phase::lent && slot.phase != Phase::retiring)
      continue;
    const EventStatus status = slot.event.status();
    if (status != EventStatus::complete && status != EventStatus::failed) continue;
    if (slot.phase == Phase::retiring) {
      slot.phase = Phase::free;
    } else if (status == EventStatus::failed || slot.marker < frame_.marker) {
      drop(slot);
    } else {
      slot.phase = Phase::ready;
    }
  }
}

Ring::Slot* Ring::newest(Phase phase) {
  Slot* found = nullptr;
  for (Slot& slot : slots_)
    if (slot.phase == phase && (!found || slot.marker > found->marker)) found = &slot;
  return found;
}

// The newest whole frame is never taken, or a fast producer could keep every frame from the consumer.
Ring::Slot* Ring::spare() {
  if (Slot* free = newest(Phase::free)) return free;
  const Slot* kept = newest(Phase::ready);
  Slot* oldest = nullptr;
  for (Slot& slot : slots_)
    if (slot.phase == Phase::ready && &slot != kept && (!oldest || slot.marker < oldest->marker))
      oldest = &slot;
  if (oldest) drop(*oldest);
  return oldest;
}

std::optional<std::size_t> Ring::claim(bool counts_as_drop) {
  std::unique_lock lock{mutex_};
  while (!is_closed_) {
    poll();
    if (Slot* slot = spare()) {
      slot->phase = Phase::claimed;
      return slot - slots_.data();
    }
    const Slot* busy = newest(Phase::uploading);
    if (!busy) {
      if (counts_as_drop) ++statistics_.dropped;
      break;
    }
    const Event upload = busy->event;
    lock.unlock();
    compute::detail::wait_quietly(upload);
    lock.lock();
  }
  return std::nullopt;
}

void Ring::abandon(std::size_t slot) {
  const std::scoped_lock lock{mutex_};
  slots_[slot].phase = Phase::free;
}

// Numbers a claimed slot, and has `start` enqueue what completes when its frame is whole.
template <class Start>
std::uint32_t Ring::start_arrival(std::size_t slot, std::optional<std::uint32_t> marker, Phase phase,
                                  Start start) {
  std::unique_lock lock{mutex_};
  const std::uint32_t value = marker.value_or(last_marker_ + 1);
  if (value <= last_marker_)
    throw Error{ErrorCode::invalid_argument, label_,
                fmt::format("markers must increase, and {} follows {}", value, last_marker_)};
  last_marker_ = value;
  lock.unlock();
  Event arrival = start(slots_[slot], value);
  lock.lock();
  slots_[slot].event = std::move(arrival);
  slots_[slot].marker = value;
  slots_[slot].phase = phase;
  return value;
}

void Ring::publish(std::size_t slot, std::optional<std::uint32_t> marker) {
  start_arrival(slot, marker, Phase::uploading, [&](const Slot& filled, std::uint32_t /*value*/) {
    cl_event done = nullptr;
    check(clEnqueueWriteBuffer(uploads_.native(), filled.on_device.native(), CL_FALSE, 0, filled.host.size(),
                               filled.host.data(), 0, nullptr, &done),
          label_, "the upload");
    // Polling flushes too, so a failure here loses nothing.
    clFlush(uploads_.native());
    return Event::adopt(done);
  });
}

std::optional<DmaTarget> Ring::lend() {
  if (transport() != Transport::bus)
    throw Error{ErrorCode::unsupported, label_, "has no bus addresses",
                "let the card write to the pinned memory that begin() gives"};
  const std::optional<std::size_t> slot = claim(false);
  if (!slot) return std::nullopt;
  DmaTarget target;
  try {
    target.marker = start_arrival(*slot, {}, Phase::lent, [&](const Slot& lent, std::uint32_t value) {
      const Bus& bus = *lent.bus;  // NOLINT(bugprone-unchecked-optional-access): the transport says so.
      compute::Queue waits = compute::Queue::wrap(context_, bus.waits());
      target.address = bus.address;
      return bus.buffer.wait_signal(waits, value);
    });
  } catch (const Error&) {
    abandon(*slot);
    throw;
  }
  return target;
}

// A wait cannot be cancelled, so the device writes the marker that the card owed.
void Ring::recall() {
  for (Slot& slot : slots_) {
    std::unique_lock lock{mutex_};
    if (slot.phase != Phase::lent || !slot.bus || slot.event.status() == EventStatus::complete) continue;
    slot.phase = Phase::claimed;
    lock.unlock();
    RemoteBuffer ourselves{context_, slot.bus->address, std::max<std::size_t>(slot.host.size(), 4), label_};
    ourselves.write_signal(uploads_, slot.marker).wait();
    slot.event.wait();
    lock.lock();
    slot.phase = Phase::free;
  }
}

const Frame* Ring::latest(compute::Queue& queue) {
  if (queue.context() != context_)
    throw Error{ErrorCode::wrong_context, label_, "the queue is of another OpenCL context"};
  const std::scoped_lock lock{mutex_};
  poll();
  Slot* fresh = newest(Phase::ready);
  Slot* old = newest(Phase::held);
  const bool has_moved = reader_() != queue.native();
  if (old && (fresh || has_moved)) {
    cl_event done = nullptr;
    check(clEnqueueMarkerWithWaitList(reader_(), 0, nullptr, &done), label_, "clEnqueueMarkerWithWaitList");
    old->event = Event::adopt(done);
    // The new queue's last marker must stand for the old queue's commands too.
    if (!fresh) queue.async({old->event}).barrier();
  }
  if (has_moved) reader_ = cl::CommandQueue{queue.native(), true};
  frame_.is_new = fresh != nullptr;
  if (!fresh) return old ? &frame_ : nullptr;

  if (old) old->phase = Phase::retiring;
  fresh->phase = Phase::held;
  while (Slot* overtaken = newest(Phase::ready)) drop(*overtaken);
  ++statistics_.consumed;
  frame_.buffer = &fresh->on_device;
  frame_.marker = fresh->marker;
  return &frame_;
}

}  // namespace baton::stream
