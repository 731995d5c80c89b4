#include <algorithm>

#include "frame/engine_state.hpp"

namespace baton {

ViewNeeds Engine::State::view_needs() const {
  ViewNeeds needs{.depth_in_kernels = post.reads_depth()};
  for (const auto& [id, effect] : effects.ready()) {
    for (const Pool& pool : effect->pools()) {
      const Recipe& recipe = pool.recipe();
      const Draw draw = recipe.emitter.draw;
      if (draw == Draw::splat) needs.splats += pool.slots();
      needs.draw_lists |= recipe.has_draw_list();
      needs.painting |= recipe.has_draw_list() && draw != Draw::exported;
      needs.depth_buffer |= draw == Draw::mesh;
      needs.depth_values |= recipe.emitter.softness > 0;
      needs.depth_in_kernels |= draw == Draw::splat || recipe.reads_depth;
    }
  }
  return needs;
}

ViewState& Engine::State::view_state(unsigned id) {
  return views.try_emplace(id, gl, interop, pictures).first->second;
}

void Engine::State::request_lists(unsigned view_id) {
  for_each_drawn([&](DrawLists& lists, const Pool& pool, const Round&) {
    objects.push_back(&lists.prepare(interop, view_id, pool));
  });
}

void Engine::State::write_lists(const interop::Held& held, unsigned view_id,
                                const ViewInputs* collision_view) {
  ViewState& view = view_state(view_id);
  const GuardedFrustum& frustum = view.frustum.emplace(view.constants());
  for_each_drawn([&](DrawLists& lists, Pool& pool, const Round& round) {
    lists.write(queue, held, view_id, frustum, pool, round, collision_view, effects.toolbox, list_scratch);
  });
  view.lists_version = version;
  if (view_needs().draw_lists) profiler.lap(Processor::opencl, "draw lists");
}

void Engine::State::run_passes(PassStage stage, const interop::Held& held) {
  for (const auto& [number, pass] : passes) {
    if (pass.stage != stage) continue;
    pass.run(queue, held);
    profiler.lap(Processor::opencl, "host's pass");
  }
}

void Engine::frame(const Frame& frame) {
  Clock::checked(frame.dt, "dt");
  const View view{frame.camera, frame.color, frame.depth, frame.output};
  draw(view);
  finish({&view, 1}, frame.dt);
}

void Engine::draw(const View& view) {
  State& engine = *state_;
  engine.require_current();
  const ViewNeeds needs = engine.view_needs();
  ViewState& state = engine.view_state(view.id);
  if (!needs.draw_lists || !state.resolve(view, needs)) return;
  Profiler& profiler = engine.profiler;
  profiler.start(Processor::host);

  if (state.lists_version != engine.version || !state.frustum ||
      !state.frustum->contains(state.constants())) {
    engine.objects.clear();
    engine.request_lists(view.id);
    engine.simulation.look();
    interop::Held held = engine.interop.acquire(engine.queue, engine.objects);
    profiler.start(Processor::opencl);
    engine.write_lists(held, view.id, nullptr);
    held.release();
  }
  if (!needs.painting) return;
  profiler.start(Processor::gl);
  Canvas canvas = state.begin_painting(view);
  for (const bool opaque : {true, false}) {
    if (!opaque && needs.depth_values) canvas.depth_values = state.copy_depth();
    engine.for_each_drawn([&](const DrawLists& lists, const Pool& pool, const Round& round) {
      const Emitter& emitter = pool.recipe().emitter;
      if ((emitter.draw == Draw::mesh) != opaque || round.batches == 0) return;
      lists.paint(canvas, view.id, emitter);
      profiler.lap(Processor::gl, emitter.name);
    });
  }
  profiler.lap(Processor::host, "draw");
}

void Engine::finish(std::span<const View> views, double dt) {
  State& engine = *state_;
  const double seconds = engine.clock.scaled(Clock::checked(dt, "dt"));
  for (const View& view : views)
    if (std::ranges::count(views, view.id, &View::id) > 1)
      throw Error{ErrorCode::invalid_argument, "view", "two views have the id " + std::to_string(view.id),
                  "give each its own"};
  Profiler& profiler = engine.profiler;
  profiler.start(Processor::host);
  engine.catch_up();

  const ViewNeeds needs = engine.view_needs();
  engine.shown_views.clear();
  for (const View& view : views)
    if (engine.view_state(view.id).resolve(view, needs)) engine.shown_views.push_back(view.id);
  engine.objects.clear();
  for (const unsigned id : engine.shown_views) {
    engine.view_state(id).request_pictures(needs, engine.queue);
    engine.request_lists(id);
  }
  engine.pictures.bind_used(engine.objects);
  for (const auto& [number, pass] : engine.passes)
    for (const interop::Shared* object : pass.objects)
      if (std::ranges::count(engine.objects, object) == 0) engine.objects.push_back(object);

  profiler.start(Processor::gl);
  interop::Held held = engine.interop.acquire(engine.queue, engine.objects);
  profiler.start(Processor::opencl);
  engine.inputs.clear();
  for (const unsigned id : engine.shown_views)
    engine.inputs.push_back(engine.view_state(id).inputs(id, held, engine.effects.toolbox.absent));
  engine.run_passes(PassStage::before_particles, held);

  const Ticks shown = engine.simulation.now();
  engine.simulation.run(engine.clock.after_frame(shown, seconds), seconds, engine.inputs);
  ++engine.version;
  for (const unsigned id : engine.shown_views) engine.write_lists(held, id, &engine.inputs.front());
  engine.send_reports();
  engine.run_passes(PassStage::after_particles, held);

  for (const ViewInputs& view : engine.inputs)
    engine.post.run(engine.queue, {view, seconds, shown, &profiler});
  engine.run_passes(PassStage::after_post, held);
  held.release();
  engine.queue.flush();
  profiler.lap(Processor::gl, "round trip");

  for (const unsigned id : engine.shown_views) engine.view_state(id).present();
  engine.pictures.end_frame();
  profiler.lap(Processor::gl, "present");
  profiler.lap(Processor::host, "finish");
  profiler.end_frame();
}

void Engine::forget_view(unsigned id) {
  state_->require_current();
  state_->views.erase(id);
  state_->post.forget_view(id);
  state_->for_each_drawn([&](DrawLists& lists, const Pool&, const Round&) { lists.forget_view(id); });
}

unsigned Engine::add_pass(ComputePass pass) {
  if (!pass.run || std::ranges::count(pass.objects, nullptr) != 0)
    throw Error{ErrorCode::invalid_argument, "pass", "needs a function to run, and no null object"};
  state_->passes.emplace(++state_->last_pass, std::move(pass));
  return state_->last_pass;
}

void Engine::remove_pass(unsigned pass) {
  state_->passes.erase(pass);
}

}  // namespace baton
