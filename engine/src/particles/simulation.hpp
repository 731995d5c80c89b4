#pragma once

#include "particles/effect_library.hpp"

namespace baton {

/// Moves every effect through time.
///
/// The stored state is always at the end of the step that the present lies in. Births are made as their time
/// comes, and each is carried to that same step's end, so the state after a step does not depend on the
/// frames before it.
class Simulation {
 public:
  Simulation(EffectLibrary& effects, compute::Queue& queue, Profiler& profiler)
      : effects_{effects}, queue_{queue}, profiler_{profiler} {}

  Ticks now() const { return now_; }

  /// Splats the present into `views`, then moves on to `end`. The host's moves took `seconds`.
  void run(Ticks end, double seconds, std::span<const ViewInputs> views);
  /// Plans every emitter's batches for the present, for kernels that only look. `run` leaves them so too.
  void look();
  /// Goes back to time 0, where no instance has started.
  void rewind();
  /// When the next instance that waits for its time will start, if that is before `limit`; else `limit`.
  Ticks next_start(Ticks limit) const;

 private:
  template <class Action>
  void for_each_effect(Action action) const {
    for (const auto& [id, effect] : effects_.ready()) action(*effect);
  }
  /// False if none started.
  bool start_instances();
  void cover(const Stretch& stretch, std::span<const ViewInputs> views, bool is_prewarm, bool has_starters);
  void plan(const Stretch& stretch, const Segment& segment, Ticks state);

  EffectLibrary& effects_;
  compute::Queue& queue_;
  Profiler& profiler_;
  Stream stream_{queue_};
  Ticks now_ = first_tick;
};

}  // namespace baton
