#include <fmt/core.h>

#include <baton/compute/queue.hpp>
#include <baton/core/error.hpp>

#include "memory_state.hpp"

namespace baton::compute {

struct Queue::State {
  cl::CommandQueue handle;
  Context context;
};

namespace {

constexpr std::array<std::size_t, 3> origin{};

void require_within(const Memory& buffer, std::size_t bytes) {
  if (bytes > buffer.size_bytes())
    throw Error{ErrorCode::out_of_range, buffer.label(),
                fmt::format("holds {} bytes, not {}", buffer.size_bytes(), bytes)};
}

std::array<std::size_t, 3> whole_region(const Image& image, std::size_t host_bytes) {
  const std::array<std::size_t, 3> region{image.size().x, image.size().y, 1};
  if (const std::size_t bytes = region[0] * region[1] * image.pixel_bytes(); bytes != host_bytes)
    throw Error{ErrorCode::out_of_range, image.label(),
                fmt::format("holds {} bytes, not {}", bytes, host_bytes)};
  return region;
}

}  // namespace

Queue::Queue(const Context& context) {
  cl_int status = CL_SUCCESS;
  const cl::CommandQueue handle{cl::Context{context.native(), true},
                                cl::Device{context.device().native(), true}, 0, &status};
  check(status, "queue", "clCreateCommandQueue");
  state_ = std::make_unique<State>(State{handle, context});
}

Queue::Queue(Queue&&) noexcept = default;
Queue& Queue::operator=(Queue&&) noexcept = default;

// PoCL's worker threads crash if the process ends under them.
Queue::~Queue() {
  if (state_) state_->handle.finish();
}

void Queue::write_bytes(const Memory& buffer, std::span<const std::byte> bytes) {
  require_within(buffer, bytes.size());
  if (bytes.empty()) return;
  check(clEnqueueWriteBuffer(native(), buffer.state().usable_in(context()), CL_TRUE, 0, bytes.size(),
                             bytes.data(), 0, nullptr, nullptr),
        buffer.label(), "clEnqueueWriteBuffer");
}

void Queue::read_bytes(const Memory& buffer, std::span<std::byte> bytes) {
  require_within(buffer, bytes.size());
  if (bytes.empty()) return;
  check(clEnqueueReadBuffer(native(), buffer.state().usable_in(context()), CL_TRUE, 0, bytes.size(),
                            bytes.data(), 0, nullptr, nullptr),
        buffer.label(), "clEnqueueReadBuffer");
}

void Queue::fill_bytes(const Memory& buffer, std::span<const std::byte> pattern) {
  check(clEnqueueFillBuffer(native(), buffer.state().usable_in(context()), pattern.data(), pattern.size(), 0,
                            buffer.size_bytes(), 0, nullptr, nullptr),
        buffer.label(), "clEnqueueFillBuffer");
}

void Queue::write(const Image& image, std::span<const std::byte> pixels) {
  check(clEnqueueWriteImage(native(), image.state().usable_in(context()), CL_TRUE, origin.data(),
                            whole_region(image, pixels.size()).data(), 0, 0, pixels.data(), 0, nullptr,
                            nullptr),
        image.label(), "clEnqueueWriteImage");
}

void Queue::read(const Image& image, std::span<std::byte> pixels) {
  check(
      clEnqueueReadImage(native(), image.state().usable_in(context()), CL_TRUE, origin.data(),
                         whole_region(image, pixels.size()).data(), 0, 0, pixels.data(), 0, nullptr, nullptr),
      image.label(), "clEnqueueReadImage");
}

Event Queue::marker() {
  cl_event event = nullptr;
  check(clEnqueueMarkerWithWaitList(native(), 0, nullptr, &event), "queue", "clEnqueueMarkerWithWaitList");
  return Event::adopt(event);
}

void Queue::flush() {
  check(state_->handle.flush(), "queue", "clFlush");
}

void Queue::finish() {
  check(state_->handle.finish(), "queue", "clFinish");
}

const Context& Queue::context() const {
  return state_->context;
}

cl_command_queue Queue::native() const {
  return state_->handle();
}

}  // namespace baton::compute
