#pragma once

#include <baton/core/error.hpp>
#include <baton/engine/post.hpp>
#include <baton/engine/reports.hpp>
#include <baton/engine/timings.hpp>
#include <baton/engine/view.hpp>
#include <baton/interop/interop.hpp>

namespace baton {

/// What a new `Engine` is to be. One `seed` gives the same particles in every run on a device.
struct EngineOptions {
  interop::Options interop = {};
  std::uint32_t seed = 0;
  /// A frame that would need more steps of 1/60 s than this lets the simulation fall behind instead.
  unsigned max_steps_per_frame = 4;
  /// Lets scenes bring OpenCL code. On a CPU device that is native code in this process.
  bool allow_code = false;
  /// Reads scenes and every file that they name. A load in the background calls it from another thread.
  FileReader read_file = baton::read_file;
  /// Times every pass, for `Engine::timings`. It costs a few microseconds and allocations for each.
  bool timings = false;
};

/// Where in the round trip a `ComputePass` runs.
enum class PassStage { before_particles, after_particles, after_post };

/// The host's own compute work, run inside the frame's round trip.
struct ComputePass {
  PassStage stage = PassStage::after_particles;
  /// Bound through `Engine::interop`, and alive for as long as the pass is.
  std::vector<const interop::Shared*> objects = {};
  std::function<void(compute::Queue&, const interop::Held&)> run = {};
};

/// Particles and post-processing for one GL context, in one round trip to OpenCL a frame. It leaves GL's
/// state as it was. Unless a function says "any thread", call it where the context is current.
class Engine {
 public:
  explicit Engine(const render::Context& gl, EngineOptions options = {});
  /// Works in an `Interop` that exists, in place of `options.interop`. On a GPU that saves most of the
  /// start-up.
  explicit Engine(const interop::Interop& interop, EngineOptions options = {});
  Engine(Engine&&) noexcept;
  Engine& operator=(Engine&&) noexcept;
  ~Engine();

  /// Makes a type known to the scenes loaded from now on.
  void add_modifier(ModifierType type);

  /// Checks and compiles a scene. If it has `[[post]]` effects, they replace the post chain.
  /// If this throws, the engine is as it was.
  Effect load(const Scene& scene);
  Effect load(const std::filesystem::path& file);
  /// Checks the scene now and compiles it on another thread. Its instances start once it is ready.
  Effect load_in_background(const Scene& scene);
  /// Both throw what a load in the background met, which a frame only logs. The post chain then stays as it
  /// was, and an effect whose emitters failed is unloaded.
  bool is_ready(Effect effect);
  void wait_until_ready();
  /// Removes its instances too.
  void unload(Effect effect);

  /// From any thread, with or without a GL context. Each applies at the next `finish` or `advance`.
  /// @{
  Instance spawn(Effect effect, const Transform& transform = {}, const SpawnOptions& options = {});
  /// The next frame's births are spread along the way there.
  void move(Instance instance, const Transform& transform);
  /// Moves and leaves no trail.
  void teleport(Instance instance, const Transform& transform);
  void emit(Instance instance, std::string_view emitter, std::uint32_t count);
  void set(Instance instance, const InstanceSettings& settings);
  /// Changes a key for all instances: "sparks.rate", or "sparks.gravity.acceleration" for a modifier's.
  /// Throws for a bad value, and for a key such as `draw` that would need another kernel.
  void set(Effect effect, std::string_view path, const Value& value);
  /// Ends emission, and removes the instance when its last particle has died.
  void stop(Instance instance);
  /// Removes the instance and its particles at once.
  void remove(Instance instance);
  /// @}

  /// `draw` and then `finish`, for one view.
  void frame(const Frame& frame);
  /// The GL stage: draws sprites, ribbons and meshes into the view. A view that is new or whose camera has
  /// jumped costs a second round trip here.
  void draw(const View& view);
  /// The OpenCL stage: adds the splats, moves time on by `dt` and post-processes each view.
  /// The pictures show the time from before `dt`; for no latency, call `advance` first and pass 0.
  void finish(std::span<const View> views, double dt);
  /// Frees what was kept for a view that will not come again.
  void forget_view(unsigned id);

  /// Simulates `seconds` with no picture, whatever the time scale and with no cap on steps.
  void advance(double seconds);
  /// Going back replays every instance from its spawn, at its present place.
  void seek(double time);
  /// While paused, frames are drawn and their `dt` is ignored.
  void set_paused(bool paused);
  /// Multiplies each frame's `dt`.
  void set_time_scale(double scale);
  /// The seconds simulated so far.
  double time() const;

  /// The newest counts that have arrived, a frame or two late. It never waits. An effect is counted from the
  /// first time that this is called for it, so the first answers are empty.
  const std::optional<Statistics>& statistics(Effect effect);
  /// The events that arrived during the last `finish`, `advance` or `wait_for_reports`, in a repeatable
  /// order.
  std::span<const ParticleEvent> events() const;
  /// Blocks until `statistics` are those of now, for every effect, and all events so far have arrived.
  void wait_for_reports();
  /// The frames whose timings arrived during the last `finish`, a frame or two late. Each comes once, and
  /// none unless `EngineOptions::timings` is on.
  std::span<const FrameTimings> timings() const;
  /// Blocks until the devices are done, and gives the frames that `timings` has not given yet.
  std::span<const FrameTimings> wait_for_timings();
  /// Blocks, and gives an emitter's particles at `time()`, oldest first within each instance.
  std::vector<ParticleState> read_particles(Effect effect, std::string_view emitter);
  /// Call it after `draw` for that view.
  Exported exported(Effect effect, std::string_view emitter, unsigned view_id = 0) const;

  /// The one chain that every view goes through.
  PostChain& post();

  /// Returns a number for `remove_pass`. Passes of one stage run in the order added.
  unsigned add_pass(ComputePass pass);
  void remove_pass(unsigned pass);
  /// Binds the objects of your passes, and its `gl()` makes them.
  const interop::Interop& interop() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace baton
