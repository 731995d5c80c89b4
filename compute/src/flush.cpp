#include "flush.hpp"

#include <algorithm>
#include <chrono>

namespace baton::compute {
namespace {

class Pace {
 public:
  bool take_turn() {
    const Clock::time_point now = Clock::now();
    if (paid_until_ > now + burst * period) return false;
    paid_until_ = std::max(paid_until_, now) + period;
    return true;
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::microseconds period{20};
  static constexpr int burst = 32;

  Clock::time_point paid_until_;
};

}  // namespace

void flush_at_pace(cl_command_queue queue) {
  static thread_local Pace pace;
  while (!pace.take_turn()) continue;
  check(clFlush(queue), "queue", "clFlush");
}

void flush_if_due(cl_command_queue queue) {
  static thread_local Pace pace;  // its own, or a loop that does both would leave the poll no turn
  if (pace.take_turn()) check(clFlush(queue), "queue", "clFlush");
}

}  // namespace baton::compute
