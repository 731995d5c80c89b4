#include "routes/relay.hpp"

#include <baton/core/error.hpp>

#include "opencl.hpp"

namespace baton::interop {

Relay::Relay(compute::Context context, const Timeline& gl_done, Timeline& cl_done,
             std::chrono::milliseconds patience)
    : context_{std::move(context)}, gl_done_{gl_done}, cl_done_{cl_done}, patience_{patience} {}

Relay::~Relay() {
  {
    const std::scoped_lock lock{mutex_};
    deadline_ = Clock::now() + patience_;
  }
  changed_.notify_all();
  thread_.join();
}

void Relay::hold_back(cl_command_queue queue, std::uint64_t count) {
  throw_earlier_failure();
  compute::UserEvent gate{context_};
  cl_event opened = gate.event().native();
  compute::check(clEnqueueMarkerWithWaitList(queue, 1, &opened, nullptr), "acquire", "its marker");
  post({.count = count, .gate = std::move(gate)});
}

void Relay::wait_for_gl(std::uint64_t count) {
  throw_earlier_failure();
  await_gl(count);
}

std::uint64_t Relay::report_end(cl_command_queue queue) {
  cl_event marker = nullptr;
  compute::check(clEnqueueMarkerWithWaitList(queue, 0, nullptr, &marker), "release", "its marker");
  post({.count = ++ends_, .end = compute::Event::adopt(marker)});
  return ends_;
}

void Relay::throw_earlier_failure() {
  const std::scoped_lock lock{mutex_};
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Relay::post(Step step) {
  {
    std::unique_lock lock{mutex_};
    changed_.wait(lock, [&] { return posted_ - taken_ < most_steps; });
    ring_.at(posted_++ % most_steps).emplace(std::move(step));
  }
  changed_.notify_all();
}

std::optional<Relay::Step> Relay::next_step() {
  std::unique_lock lock{mutex_};
  changed_.wait(lock, [&] { return taken_ != posted_ || deadline_; });
  if (taken_ == posted_) return std::nullopt;
  changed_.notify_all();
  return std::exchange(ring_.at(taken_++ % most_steps), std::nullopt);
}

// Giving up at once would start one side before the other has ended. Never giving up would hang both.
template <class Call>
void Relay::try_twice(Call call) {
  for (const bool is_last : {false, true}) {
    try {
      call();
      return;
    } catch (...) {
      const std::scoped_lock lock{mutex_};
      if (is_last) failure_ = std::current_exception();
    }
  }
}

void Relay::run() {
  while (std::optional<Step> step = next_step()) {
    if (step->gate) {
      try_twice([&] { await_gl(step->count); });
      try_twice([&] { step->gate->complete(); });
    } else {
      try_twice([&] { step->end.wait(); });
      try_twice([&] { cl_done_.raise_to(step->count); });
    }
  }
}

// Waking from a wait takes 45 µs on NVIDIA. That matters only if GL's turn is short, so its start is polled.
// A yield here would cost a whole time slice on a busy machine.
void Relay::await_gl(std::uint64_t count) {
  using namespace std::chrono_literals;
  const Clock::time_point end_of_polling = Clock::now() + 1ms;
  while (gl_done_.count() < count) {
    if (Clock::now() < end_of_polling) continue;
    if (const std::scoped_lock lock{mutex_}; deadline_ && Clock::now() > *deadline_)
      throw Error{ErrorCode::driver_failure, "acquire", "OpenGL never ended its turn"};
    gl_done_.wait_for(count, 100ms);
  }
}

}  // namespace baton::interop
