#pragma once

#include "particles/pool.hpp"

namespace baton {

/// Brings one effect's counts and events to the host, late and with no wait.
class Reporter {
 public:
  /// What the host knows of an emitter's births without asking the device.
  struct Planned {
    std::uint64_t due = 0;
    std::uint64_t without_slot = 0;
  };

  explicit Reporter(Effect effect) : effect_{effect} {}

  /// Starts reading the pools' reports, and clears them. `counted` says that they hold a census.
  void send(compute::Queue& queue, std::span<const Pool> pools, std::span<const Planned> planned, Ticks now,
            bool counted, std::vector<ParticleEvent>& events);
  /// Takes in the reports that have arrived, or with `wait` all of them.
  void receive(std::vector<ParticleEvent>& events, bool wait);

  const std::optional<Statistics>& statistics() const { return statistics_; }

 private:
  struct Letter {
    std::vector<Staging> reports;
    std::vector<Planned> planned;
    Ticks tick = 0;
    bool counted = false;
  };
  void open_oldest(std::vector<ParticleEvent>& events);

  Effect effect_;
  std::vector<Letter> letters_;
  std::size_t sent_ = 0;
  std::size_t opened_ = 0;
  std::vector<std::uint64_t> events_lost_;
  std::optional<Statistics> statistics_;
};

}  // namespace baton
