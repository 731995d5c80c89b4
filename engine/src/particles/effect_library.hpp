#pragma once

#include <future>

#include "particles/mailbox.hpp"
#include "particles/running_effect.hpp"

namespace baton {

/// The effects of an engine: loads them, and hands them the game's commands once they are ready.
class EffectLibrary {
 public:
  EffectLibrary(render::Context gl, const compute::Context& context, FileReader read, std::uint32_t seed);

  /// GL's part is done now, and OpenCL's on another thread or when it is waited for.
  /// `succeeds` is told how OpenCL's part ended.
  Effect begin_load(Blueprint blueprint, std::launch where, std::promise<bool> succeeds);
  /// Takes in the effect if it is compiled, or with `wait` when it is. If that failed, unloads it and throws.
  bool finish_load(Effect effect, bool wait);
  /// Waits for them all, and throws the first failure that nobody has heard of.
  void finish_loads();
  /// Takes in those that are compiled. A frame must not fail for a load, so a failure is logged, and kept for
  /// the two above to throw.
  void catch_up(const Log& log);
  void unload(Effect effect);

  /// If a spawn finds no room, the other commands are applied before that is thrown.
  void apply_commands(compute::Queue& queue, Ticks now);

  /// Null unless it is ready.
  RunningEffect* find(Effect effect) const;
  /// In the order of their loading.
  const std::map<std::uint32_t, std::unique_ptr<RunningEffect>>& ready() const { return ready_; }

  Mailbox mailbox;
  Toolbox toolbox;

 private:
  struct Loading {
    std::vector<std::unique_ptr<DrawLists>> lists;
    std::future<std::vector<Pool>> pools;
  };

  render::Context gl_;
  compute::Context context_;
  FileReader read_;
  std::map<std::uint32_t, std::unique_ptr<RunningEffect>> ready_;
  std::map<std::uint32_t, Loading> loading_;
  std::vector<std::future<std::vector<Pool>>> abandoned_;  // destroying a future waits for its thread
  std::map<std::uint32_t, std::exception_ptr> failures_;
  std::vector<Command> commands_;
};

}  // namespace baton
