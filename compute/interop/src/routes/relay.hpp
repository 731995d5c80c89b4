#pragma once

#include <array>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

#include <baton/compute/context.hpp>
#include <baton/compute/event.hpp>

#include "routes/timeline.hpp"

namespace baton::interop {

/// A thread that passes turns between GL's timelines and OpenCL's events, so that the caller waits for
/// neither. It takes its steps in the order given. That is the order of GL's commands, so none waits for a
/// later one.
class Relay {
 public:
  /// A caller that is this many steps ahead of the devices is made to wait. A round trip is two.
  static constexpr std::size_t most_steps = 64;

  Relay(compute::Context context, const Timeline& gl_done, Timeline& cl_done,
        std::chrono::milliseconds patience = std::chrono::seconds{10});
  Relay(const Relay&) = delete;
  Relay& operator=(const Relay&) = delete;
  /// Takes the remaining steps. GL may be gone, so it is waited for no longer than `patience`.
  ~Relay();

  /// Holds back the in-order queue's later commands until `gl_done` reaches `count`, which GL must have been
  /// told to signal. First it throws the failure of an earlier step, once.
  void hold_back(_cl_command_queue* queue, std::uint64_t count);
  /// In place of that, makes the caller wait.
  void wait_for_gl(std::uint64_t count);
  /// The count that `cl_done` reaches when the queue's commands so far have run, or failed.
  std::uint64_t report_end(_cl_command_queue* queue);

 private:
  using Clock = std::chrono::steady_clock;

  struct Step {
    std::uint64_t count = 0;
    std::optional<compute::UserEvent> gate;  ///< Opened at GL's count. With none, `end` raises OpenCL's.
    compute::Event end;
  };

  void throw_earlier_failure();
  void post(Step step);
  std::optional<Step> next_step();
  void run();
  void await_gl(std::uint64_t count);
  template <class Call>
  void try_twice(Call call);

  compute::Context context_;
  const Timeline& gl_done_;
  Timeline& cl_done_;
  std::chrono::milliseconds patience_;
  std::uint64_t ends_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::array<std::optional<Step>, most_steps> ring_;
  std::size_t posted_ = 0;
  std::size_t taken_ = 0;
  std::optional<Clock::time_point> deadline_;  ///< Set when it is time to stop.
  std::exception_ptr failure_;

  std::thread thread_{&Relay::run, this};
};

}  // namespace baton::interop
