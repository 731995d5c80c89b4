#pragma once

#include <span>
#include <vector>

#include <baton/compute/async_commands.hpp>
#include <baton/compute/program.hpp>

namespace baton::compute {

/// What a new `Queue` is to be.
struct QueueOptions {
  std::optional<Device> device = {};  ///< One of the context's; by default its first.
  bool out_of_order = false;          ///< Only events and barriers order the commands.
  bool profiling = false;             ///< For `Event::times`.
};

/// A command queue. Reads, writes and maps block; the commands in `Commands` only enqueue; `async` gives
/// all of them with events. The destructor waits for what was enqueued.
class Queue : public Commands<Queue, void> {
 public:
  explicit Queue(const Context& context, const QueueOptions& options = {});
  /// Adds a reference to a queue that was made elsewhere. Its owner finishes it.
  static Queue wrap(const Context& context, _cl_command_queue* native);
  Queue(Queue&&) noexcept;
  Queue& operator=(Queue&&) noexcept;
  ~Queue();

  /// `Event copied = queue.async({written}).copy(a, b);`
  AsyncCommands async(std::span<const Event> after = {}) { return {*state_, after}; }
  AsyncCommands async(std::initializer_list<Event> after) { return {*state_, after}; }

  /// Transfers `values`, at the start of a buffer or slice.
  template <class T>
  void write(const Buffer<T>& buffer, std::type_identity_t<std::span<const T>> values) {
    submit(detail::write, detail::region_of(buffer), std::as_bytes(values), Pitch{});
  }
  template <class T>
  void read(const Buffer<T>& buffer, std::type_identity_t<std::span<T>> values) {
    submit(detail::read, detail::region_of(buffer), std::as_writable_bytes(values), Pitch{});
  }
  template <class T>
  std::vector<T> read(const Buffer<T>& buffer) {
    std::vector<T> values(buffer.size());
    read(buffer, values);
    return values;
  }

  /// Transfers a whole rectangle, image or image region. The host's side is any contiguous range: exactly as
  /// large, or with a `host_pitch` at least large enough.
  template <DevicePart Part, class Host = std::span<const std::byte>>
    requires(!std::derived_from<Part, detail::UntypedBuffer> && SameElements<Part, Host>)
  void write(const Part& to, const Host& values, Pitch host_pitch = {}) {
    submit(detail::write, detail::region_of(to), std::as_bytes(std::span{values}), host_pitch);
  }
  template <DevicePart Part, class Host = std::span<std::byte>>
    requires(!std::derived_from<Part, detail::UntypedBuffer> && SameElements<Part, std::remove_cvref_t<Host>>)
  void read(const Part& from, Host&& values, Pitch host_pitch = {}) {
    submit(detail::read, detail::region_of(from), std::as_writable_bytes(std::span{values}), host_pitch);
  }
  /// `queue.read<glm::vec4>(image)`: pixels or channels, in rows with no padding.
  template <class T, ImagePart Part>
  std::vector<T> read(const Part& image) {
    std::vector<T> values(detail::region_of(image).size_bytes() / sizeof(T));
    read(image, values);
    return values;
  }

  template <class T>
  Mapping<T> map(const Buffer<T>& buffer, MapAccess access = MapAccess::read_write) {
    return {submission(), detail::region_of(buffer), access};
  }
  template <ImagePart Part>
  ImageMapping map(const Part& image, MapAccess access = MapAccess::read_write) {
    return {submission(), detail::region_of(image), access};
  }

  void flush();
  void finish();

  const Context& context() const;
  const Device& device() const;
  bool is_out_of_order() const;
  _cl_command_queue* native() const;

 private:
  friend Commands;
  explicit Queue(std::unique_ptr<detail::QueueState> state);
  detail::Submission submission(Event* done = nullptr) const { return {state_.get(), {}, done}; }

  template <class Command, class... Arguments>
  void submit(Command command, const Arguments&... arguments) {
    command(submission(), arguments...);
  }

  std::unique_ptr<detail::QueueState> state_;
};

}  // namespace baton::compute
