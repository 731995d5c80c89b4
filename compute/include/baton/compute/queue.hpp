#pragma once

#include <span>
#include <vector>

#include <baton/compute/buffer.hpp>
#include <baton/compute/event.hpp>
#include <baton/compute/image.hpp>
#include <baton/compute/launch.hpp>
#include <baton/compute/program.hpp>

namespace baton::compute {

/// An in-order command queue. Reads and writes block; everything else only enqueues.
class Queue {
 public:
  explicit Queue(const Context& context);
  Queue(Queue&&) noexcept;
  Queue& operator=(Queue&&) noexcept;
  ~Queue();

  /// Launches `kernel` over `range`.
  template <class... Arguments>
  void run(const Kernel& kernel, const Range& range, const Arguments&... arguments) {
    launch(kernel, range, std::array<Argument, sizeof...(Arguments)>{Argument::of(arguments)...});
  }

  template <class T>
  void write(const Buffer<T>& buffer, std::type_identity_t<std::span<const T>> values) {
    write_bytes(buffer, std::as_bytes(values));
  }
  template <class T>
  void read(const Buffer<T>& buffer, std::type_identity_t<std::span<T>> values) {
    read_bytes(buffer, std::as_writable_bytes(values));
  }
  template <class T>
  std::vector<T> read(const Buffer<T>& buffer) {
    std::vector<T> values(buffer.size());
    read(buffer, values);
    return values;
  }
  template <class T>
  void fill(const Buffer<T>& buffer, const std::type_identity_t<T>& value) {
    fill_bytes(buffer, std::as_bytes(std::span{&value, 1}));
  }

  /// Transfers a whole image, as rows with no padding.
  void write(const Image& image, std::span<const std::byte> pixels);
  void read(const Image& image, std::span<std::byte> pixels);

  /// An event that completes with everything enqueued so far.
  Event marker();
  void flush();
  void finish();

  const Context& context() const;
  _cl_command_queue* native() const;

 private:
  void launch(const Kernel& kernel, const Range& range, std::span<const Argument> arguments);
  void write_bytes(const Memory& buffer, std::span<const std::byte> bytes);
  void read_bytes(const Memory& buffer, std::span<std::byte> bytes);
  void fill_bytes(const Memory& buffer, std::span<const std::byte> pattern);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace baton::compute
