#pragma once

#include <vector>

#include <baton/compute/commands.hpp>
#include <baton/compute/mapping.hpp>
#include <baton/compute/pending.hpp>

namespace baton::compute {

/// Host memory for an asynchronous transfer: a vector, which the transfer owns until it is done, or a span,
/// which is a promise that the memory outlives the `Pending`.
template <class Host>
concept HostStorage =
    std::same_as<Host, std::vector<typename Host::value_type, typename Host::allocator_type>> ||
    std::same_as<Host, std::span<typename Host::element_type>>;

/// What `Queue::async` returns: the queue's commands, made to wait for some events and to give one back.
/// It must not outlive the queue.
class [[nodiscard]] AsyncCommands : public Commands<AsyncCommands, Event> {
 public:
  /// Reads into `storage`. Moving in a vector from an earlier `get()` saves the allocation.
  template <DevicePart Part, HostStorage Host>
    requires SameElements<Part, Host>
  Pending<Host> read(const Part& from, Host storage, Pitch host_pitch = {}) {
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span{storage});
    return {submit(detail::read, detail::region_of(from), bytes, host_pitch), std::move(storage)};
  }
  /// It would read into a copy: move the vector in, or pass a span.
  template <DevicePart Part, class T>
  void read(const Part& from, std::vector<T>& storage, Pitch host_pitch = {}) = delete;
  template <class T>
  Pending<std::vector<T>> read(const Buffer<T>& from) {
    return read(from, std::vector<T>(from.size()));
  }

  template <DevicePart Part, HostStorage Host>
    requires SameElements<Part, Host>
  Pending<Host> write(const Part& to, Host values, Pitch host_pitch = {}) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span{values});
    return {submit(detail::write, detail::region_of(to), bytes, host_pitch), std::move(values)};
  }

  template <class T>
  Pending<Mapping<T>> map(const Buffer<T>& buffer, MapAccess access = MapAccess::read_write) {
    return map_as<Mapping<T>>(detail::region_of(buffer), access);
  }
  template <ImagePart Part>
  Pending<ImageMapping> map(const Part& image, MapAccess access = MapAccess::read_write) {
    return map_as<ImageMapping>(detail::region_of(image), access);
  }

 private:
  friend class Queue;
  friend Commands;
  AsyncCommands(const detail::QueueState& queue, std::span<const Event> after);
  detail::Submission submission(Event* done) const;

  template <class Command, class... Arguments>
  Event submit(Command command, const Arguments&... arguments) {
    Event done;
    command(submission(&done), arguments...);
    return done;
  }
  template <class Mapped>
  Pending<Mapped> map_as(const detail::Region& region, MapAccess access) {
    Event done;
    Mapped mapping{submission(&done), region, access};
    return {std::move(done), std::move(mapping)};
  }

  const detail::QueueState* queue_;
  std::array<Event, 8> few_;
  std::vector<Event> many_;
};

}  // namespace baton::compute
