#pragma once

#include <future>

#include <baton/compute/queue.hpp>
#include <baton/core/log.hpp>
#include <baton/engine/scene.hpp>

namespace baton {

struct PostFrame;

/// The effects that turn each view's scene and splats into its picture. docs/post.md describes them.
/// Call it from the engine's thread.
class PostChain {
 public:
  /// An engine makes its own: see `Engine::post`.
  PostChain(const compute::Context& context, FileReader read_file, bool allow_code);
  PostChain(PostChain&&) noexcept;
  PostChain& operator=(PostChain&&) noexcept;
  ~PostChain();

  /// Makes a type known to the chains made from now on.
  void add_effect(PostEffectType type);

  /// Checks and compiles a chain. If this throws, the old one stays.
  void replace(const std::vector<Block>& effects);
  /// Checks a chain now and compiles it on another thread. The old one runs until it is ready.
  void replace_in_background(const std::vector<Block>& effects);
  /// Both throw what a build in the background met, and the old chain then stays.
  bool is_ready();
  void wait_until_ready();

  /// Changes a key from the next frame on, and never compiles: `set("bloom.intensity", 0.2)`, or
  /// `set("bloom.enabled", false)`. An effect goes by its `name`, or else its type. A bad value throws, and
  /// changes nothing.
  void set(std::string_view path, const Value& value);
  /// The chain last asked for, with what `set` has changed. Reorder it and give it to
  /// `replace_in_background`.
  std::vector<Block> effects() const;

  /// Drops a view's exposure and its last camera, as after a cut.
  void forget_view(unsigned id);
  /// Whether an effect of the running chain looks at the views' depth.
  bool reads_depth() const;
  /// How many times the running chain writes a whole picture.
  std::size_t pass_count() const;

 private:
  friend class Engine;
  /// Takes the scene's chain if it has one, and in any case leaves no compiling to the next frame.
  /// A build in the background is dropped unless `is_wanted`.
  void load(const Scene& scene, std::launch where, const std::shared_future<bool>& is_wanted);
  /// Between frames: switches to a chain that has become ready, or logs why it failed.
  void catch_up(const Log& log);
  void run(compute::Queue& queue, const PostFrame& frame);

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace baton
