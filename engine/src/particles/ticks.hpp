#pragma once

#include <cmath>

#include "frame/device_layouts.hpp"

namespace baton {

using Ticks = std::int64_t;

inline constexpr Ticks ticks_per_step = device::TICKS_PER_STEP;
inline constexpr double ticks_per_second = device::TICKS_PER_SECOND;

/// Time 0.
inline constexpr Ticks first_tick = (Ticks{1} << 32) - device::TICKS_BEFORE_WRAP;

inline Ticks to_ticks(double seconds) {
  return std::llround(seconds * ticks_per_second);
}

inline double seconds_at(Ticks tick) {
  return static_cast<double>(tick - first_tick) / ticks_per_second;
}

/// The end of the step that `tick` lies in, which is the time of the stored state.
constexpr Ticks step_end(Ticks tick) {
  const Ticks into_step = ((tick - first_tick) % ticks_per_step + ticks_per_step) % ticks_per_step;
  return into_step == 0 ? tick : tick + ticks_per_step - into_step;
}

}  // namespace baton
