#pragma once

#include <algorithm>

#include <baton/core/error.hpp>

#include "particles/ticks.hpp"

namespace baton {

/// Turns the host's seconds into ticks. What rounding leaves over is carried, so time does not drift.
class Clock {
 public:
  explicit Clock(unsigned max_steps_per_frame) : most_steps_{max_steps_per_frame} {
    if (most_steps_ == 0)
      throw Error{ErrorCode::invalid_argument, "max_steps_per_frame", "must be at least 1"};
  }

  /// Throws `invalid_argument` unless it is a number from 0 to a year's worth.
  static double checked(double seconds, std::string_view name) {
    if (std::isnan(seconds) || seconds < 0 || seconds > 3.2e7)
      throw Error{ErrorCode::invalid_argument, name, "must be a finite number that is not negative"};
    return seconds;
  }

  double scaled(double dt) const { return paused ? 0 : dt * scale; }

  Ticks after(Ticks now, double seconds) {
    const double exact = std::min(seconds, 1e9) * ticks_per_second + rest_;
    const Ticks whole = std::max<Ticks>(std::llround(exact), 0);
    rest_ = exact - static_cast<double>(whole);
    return now + whole;
  }

  /// A long frame loses time rather than making the next one long too.
  Ticks after_frame(Ticks now, double seconds) {
    return std::min(after(now, seconds), step_end(now) + most_steps_ * ticks_per_step);
  }

  double scale = 1;
  bool paused = false;

 private:
  Ticks most_steps_;
  double rest_ = 0;
};

}  // namespace baton
