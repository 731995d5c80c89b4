#pragma once

#include <baton/engine/engine.hpp>

#include "frame/clock.hpp"
#include "frame/view_state.hpp"
#include "particles/simulation.hpp"

namespace baton {

struct Engine::State {
  State(const interop::Interop& lender, EngineOptions&& chosen);

  /// Throws `not_current` unless this is the context's thread.
  void require_current() const;
  Effect load(const Scene& scene, std::launch where);
  /// What every call that simulates starts with: takes in finished loads, reports and the game's commands.
  void catch_up();
  void send_reports();
  /// With no picture and no cap.
  void simulate_until(Ticks end);

  ViewNeeds view_needs() const;
  ViewState& view_state(unsigned id);
  void request_lists(unsigned view_id);
  void write_lists(const interop::Held& held, unsigned view_id, const ViewInputs* collision_view);
  void run_passes(PassStage stage, const interop::Held& held);

  template <class Action>
  void for_each_drawn(Action action) {
    for (const auto& [id, effect] : effects.ready()) effect->for_each_drawn(action);
  }

  // In the order of their making: OpenCL's objects must go before the interop, and that before GL.
  render::Context gl;
  EngineOptions options;
  interop::Interop interop;
  compute::Queue queue;
  Profiler profiler;
  ModifierRegistry modifiers;
  EffectLibrary effects;
  Simulation simulation;
  Clock clock;
  PostChain post;
  PictureCache pictures;
  std::map<unsigned, ViewState> views;
  ListScratch list_scratch;
  std::map<unsigned, ComputePass> passes;
  unsigned last_pass = 0;
  /// Rises whenever the particles change, which outdates every draw list.
  std::uint64_t version = 1;

  // Kept so that a steady frame allocates nothing.
  std::vector<ParticleEvent> events;
  std::vector<const interop::Shared*> objects;
  std::vector<unsigned> shown_views;
  std::vector<ViewInputs> inputs;
};

}  // namespace baton
