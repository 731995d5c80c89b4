#pragma once

#include <mutex>

#include "particles/recipe.hpp"

namespace baton {

/// A checked scene with its emitters' recipes.
struct Blueprint {
  /// Throws at the first thing that is wrong.
  Blueprint(Scene description, ModifierRegistry known, bool allow_code);

  Scene scene;
  ModifierRegistry modifiers;
  std::vector<Recipe> recipes;
};

namespace command {

struct Spawn {
  Transform transform;
  SpawnOptions options;
};
struct Move {
  Transform transform;
  bool teleports;
};
struct Emit {
  std::size_t emitter;
  std::uint32_t count;
};
struct Retune {
  std::size_t emitter;
  std::shared_ptr<Recipe> recipe;
};
struct Stop {};
struct Remove {};

}  // namespace command

struct Command {
  Instance instance;
  std::variant<command::Spawn, command::Move, command::Emit, InstanceSettings, command::Retune, command::Stop,
               command::Remove>
      action;
};

/// Takes the game's calls on any thread, refuses bad ones there and then, and keeps the rest for the next
/// frame.
class Mailbox {
 public:
  explicit Mailbox(std::uint32_t seed) : seed_{seed} {}

  Effect add(Blueprint blueprint);
  void erase(Effect effect);

  Instance spawn(Effect effect, const Transform& transform, SpawnOptions options);
  void move(Instance instance, const Transform& transform, bool teleports);
  void emit(Instance instance, std::string_view emitter, std::uint32_t count);
  void set(Instance instance, const InstanceSettings& settings);
  void set(Effect effect, std::string_view path, const Value& value);
  void post(Command command);

  /// Throws `invalid_argument` if the effect is not loaded or has no such emitter.
  std::size_t emitter_index(Effect effect, std::string_view emitter) const;
  /// Appends the commands since the last call.
  void take(std::vector<Command>& commands);

 private:
  struct Entry {
    Blueprint blueprint;
    std::uint32_t spawns = 0;
  };

  mutable std::mutex mutex_;
  std::uint32_t seed_;
  std::uint32_t last_effect_ = 0;
  std::uint32_t last_instance_ = 0;
  std::map<std::uint32_t, Entry> effects_;
  std::vector<Command> commands_;
};

}  // namespace baton
