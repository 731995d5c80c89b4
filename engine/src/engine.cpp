#include "frame/engine_state.hpp"

namespace baton {

Engine::State::State(const interop::Interop& lender, EngineOptions&& chosen)
    : gl{lender.gl()},
      options{std::move(chosen)},
      interop{lender},
      queue{interop.context(), {.profiling = options.timings}},
      profiler{gl, queue, options.timings},
      effects{gl, interop.context(), options.read_file, options.seed},
      simulation{effects, queue, profiler},
      clock{options.max_steps_per_frame},
      post{interop.context(), options.read_file, options.allow_code},
      pictures{gl, interop} {
  events.reserve(device::MOST_REPORTED_EVENTS);
}

void Engine::State::require_current() const {
  if (!gl.is_current())
    throw Error{ErrorCode::not_current, "engine", "its GL context is not current on this thread"};
}

void Engine::State::catch_up() {
  require_current();
  effects.catch_up(options.interop.log);
  post.catch_up(options.interop.log);
  effects.apply_commands(queue, simulation.now());
  events.clear();
  for (const auto& [id, effect] : effects.ready()) effect->reporter.receive(events, false);
}

void Engine::State::send_reports() {
  for (const auto& [id, effect] : effects.ready()) effect->send_report(queue, simulation.now(), events);
}

void Engine::State::simulate_until(Ticks end) {
  profiler.start(Processor::opencl);
  do {
    const Ticks stop = simulation.next_start(end);
    simulation.run(stop, static_cast<double>(stop - simulation.now()) / ticks_per_second, {});
  } while (simulation.now() < end);
  ++version;
  send_reports();
  queue.flush();
}

Engine::Engine(const render::Context& gl, EngineOptions options) {
  const interop::Interop interop{gl, options.interop};
  state_ = std::make_unique<State>(interop, std::move(options));
}
Engine::Engine(const interop::Interop& interop, EngineOptions options)
    : state_{std::make_unique<State>(interop, std::move(options))} {}
Engine::Engine(Engine&&) noexcept = default;
Engine& Engine::operator=(Engine&&) noexcept = default;
Engine::~Engine() = default;

void Engine::add_modifier(ModifierType type) {
  state_->modifiers.add(std::move(type));
}

Effect Engine::State::load(const Scene& scene, std::launch where) {
  require_current();
  std::promise<bool> succeeds;
  const std::shared_future<bool> is_wanted = succeeds.get_future();
  const Effect effect =
      effects.begin_load({scene, modifiers, options.allow_code}, where, std::move(succeeds));
  try {
    if (where == std::launch::deferred) effects.finish_load(effect, true);
    post.load(scene, where, is_wanted);
  } catch (...) {
    effects.unload(effect);
    throw;
  }
  return effect;
}

Effect Engine::load(const Scene& scene) {
  return state_->load(scene, std::launch::deferred);
}

Effect Engine::load(const std::filesystem::path& file) {
  return load(read_scene(file, state_->options.read_file));
}

Effect Engine::load_in_background(const Scene& scene) {
  return state_->load(scene, std::launch::async);
}

bool Engine::is_ready(Effect effect) {
  return state_->effects.finish_load(effect, false) && state_->post.is_ready();
}

void Engine::wait_until_ready() {
  state_->effects.finish_loads();
  state_->post.wait_until_ready();
}

void Engine::unload(Effect effect) {
  state_->effects.unload(effect);
}

Instance Engine::spawn(Effect effect, const Transform& transform, const SpawnOptions& options) {
  return state_->effects.mailbox.spawn(effect, transform, options);
}

void Engine::move(Instance instance, const Transform& transform) {
  state_->effects.mailbox.move(instance, transform, false);
}

void Engine::teleport(Instance instance, const Transform& transform) {
  state_->effects.mailbox.move(instance, transform, true);
}

void Engine::emit(Instance instance, std::string_view emitter, std::uint32_t count) {
  state_->effects.mailbox.emit(instance, emitter, count);
}

void Engine::set(Instance instance, const InstanceSettings& settings) {
  state_->effects.mailbox.set(instance, settings);
}

void Engine::set(Effect effect, std::string_view path, const Value& value) {
  state_->effects.mailbox.set(effect, path, value);
}

void Engine::stop(Instance instance) {
  state_->effects.mailbox.post({instance, command::Stop{}});
}

void Engine::remove(Instance instance) {
  state_->effects.mailbox.post({instance, command::Remove{}});
}

void Engine::advance(double seconds) {
  Clock::checked(seconds, "seconds");
  state_->catch_up();
  state_->simulate_until(state_->clock.after(state_->simulation.now(), seconds));
}

void Engine::seek(double time) {
  const Ticks end = first_tick + to_ticks(Clock::checked(time, "time"));
  state_->catch_up();
  if (end < state_->simulation.now()) state_->simulation.rewind();
  state_->simulate_until(end);
}

void Engine::set_paused(bool paused) {
  state_->clock.paused = paused;
}

void Engine::set_time_scale(double scale) {
  state_->clock.scale = Clock::checked(scale, "time scale");
}

double Engine::time() const {
  return seconds_at(state_->simulation.now());
}

const std::optional<Statistics>& Engine::statistics(Effect effect) {
  static const std::optional<Statistics> none;
  RunningEffect* running = state_->effects.find(effect);
  if (!running) return none;
  running->is_watched = true;
  return running->reporter.statistics();
}

std::span<const ParticleEvent> Engine::events() const {
  return state_->events;
}

void Engine::wait_for_reports() {
  State& engine = *state_;
  engine.events.clear();
  engine.simulation.look();
  for (const auto& [id, effect] : engine.effects.ready()) {
    const bool was_watched = std::exchange(effect->is_watched, true);
    effect->send_report(engine.queue, engine.simulation.now(), engine.events);
    effect->is_watched = was_watched;
    effect->reporter.receive(engine.events, true);
  }
}

std::span<const FrameTimings> Engine::timings() const {
  return state_->profiler.arrived();
}

std::span<const FrameTimings> Engine::wait_for_timings() {
  const std::size_t given = timings().size();
  state_->queue.finish();
  state_->gl.finish();
  state_->profiler.collect();
  return timings().subspan(given);
}

std::vector<ParticleState> Engine::read_particles(Effect effect, std::string_view emitter) {
  const std::size_t index = state_->effects.mailbox.emitter_index(effect, emitter);
  RunningEffect* running = state_->effects.find(effect);
  if (!running) return {};
  state_->simulation.look();
  return running->read_particles(state_->queue, index);
}

Exported Engine::exported(Effect effect, std::string_view emitter, unsigned view_id) const {
  const std::size_t index = state_->effects.mailbox.emitter_index(effect, emitter);
  const RunningEffect* running = state_->effects.find(effect);
  if (!running) return {};
  const Recipe& recipe = running->pools()[index].recipe();
  if (recipe.emitter.draw != Draw::exported)
    throw Error{ErrorCode::invalid_argument, emitter, R"(does not have draw = "export")"};
  const render::RawBuffer* buffer = running->lists(index)->buffer(view_id);
  return {buffer ? buffer->name() : 0, recipe.record.stride, recipe.record.attributes};
}

PostChain& Engine::post() {
  return state_->post;
}

const interop::Interop& Engine::interop() const {
  return state_->interop;
}

}  // namespace baton
