#include "particles/mailbox.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "scene/keys.hpp"
#include "scene/paths.hpp"
#include "scene/validate.hpp"

namespace baton {
namespace {

void require_valid(const Transform& transform) {
  const float turn = glm::length(transform.rotation);
  if (!std::isfinite(glm::length(transform.position) + turn + transform.scale) || turn == 0 ||
      transform.scale <= 0)
    throw Error{ErrorCode::invalid_argument, "transform",
                "needs finite numbers, a rotation and a scale above 0"};
}

void require_valid(const InstanceSettings& settings) {
  const Origin in_code;
  check(settings.rate, {0, 1e6}, {in_code, "rate"});
  check(settings.tint, color_limits, {in_code, "tint"});
}

// Neighbouring seeds and spawns must not give neighbouring results: a kernel adds the birth tick to this.
std::uint32_t scrambled(std::uint64_t value) {
  constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
  value *= golden;
  return static_cast<std::uint32_t>((value ^ value >> 32) * golden >> 32);
}

}  // namespace

Blueprint::Blueprint(Scene description, ModifierRegistry known, bool allow_code)
    : scene{std::move(description)}, modifiers{std::move(known)} {
  const Place code{scene.origin, "modifier"};
  if (!scene.modifiers.empty() && !allow_code)
    code.fail(ErrorCode::access_denied, "brings OpenCL code, which runs with all of this program's rights",
              "if you trust the scene, allow it with --allow-code or EngineOptions::allow_code");
  for (const ModifierType& type : scene.modifiers) {
    try {
      modifiers.add(type);
    } catch (const Error& error) {
      code.fail(std::string{"has a wrong entry: "} + error.what());
    }
  }
  name_emitters(scene);
  validate(scene);
  for (const Emitter& emitter : scene.emitters) recipes.push_back(make_recipe(scene, emitter, modifiers));
}

Effect Mailbox::add(Blueprint blueprint) {
  const std::scoped_lock lock{mutex_};
  effects_.emplace(++last_effect_, Entry{std::move(blueprint)});
  return {last_effect_};
}

void Mailbox::erase(Effect effect) {
  const std::scoped_lock lock{mutex_};
  effects_.erase(effect.id);
}

Instance Mailbox::spawn(Effect effect, const Transform& transform, SpawnOptions options) {
  require_valid(transform);
  require_valid(options.settings);
  const std::scoped_lock lock{mutex_};
  const auto entry = effects_.find(effect.id);
  if (entry == effects_.end()) return {};
  const std::uint64_t nth = options.seed ? 0 : entry->second.spawns++;
  options.seed = scrambled(nth << 32 | options.seed.value_or(seed_));
  const Instance instance{effect, ++last_instance_};
  commands_.push_back({instance, command::Spawn{transform, options}});
  return instance;
}

void Mailbox::move(Instance instance, const Transform& transform, bool teleports) {
  require_valid(transform);
  post({instance, command::Move{transform, teleports}});
}

void Mailbox::emit(Instance instance, std::string_view emitter, std::uint32_t count) {
  const std::scoped_lock lock{mutex_};
  const auto entry = effects_.find(instance.effect.id);
  if (entry == effects_.end()) return;
  const Scene& scene = entry->second.blueprint.scene;
  const std::size_t index = emitter_named(scene, emitter);
  if (!scene.emitters[index].parent.empty())
    throw Error{ErrorCode::invalid_argument, emitter, "is a sub-emitter, whose births come from its parent"};
  commands_.push_back({instance, command::Emit{index, count}});
}

void Mailbox::set(Instance instance, const InstanceSettings& settings) {
  require_valid(settings);
  post({instance, settings});
}

void Mailbox::set(Effect effect, std::string_view path, const Value& value) {
  const std::scoped_lock lock{mutex_};
  const auto entry = effects_.find(effect.id);
  if (entry == effects_.end()) return;
  Blueprint& blueprint = entry->second.blueprint;

  const auto [index, key] = EmitterPath{blueprint.scene, path};
  Emitter changed = blueprint.scene.emitters[index];
  set_in_emitter(changed, key, value);
  // Without its origin, so that a bad value is not blamed on the scene's file.
  for (const Stage stage : all_stages)
    for (const Block& block : blocks_of(changed, stage))
      ArgumentPack{}.add(Block{block.type, block.values}, blueprint.modifiers.find(block, stage).parameters);
  Emitter unplaced = changed;
  unplaced.origin = {};
  for (Burst& burst : unplaced.bursts) burst.origin = {};
  check_keys_apply(unplaced);
  auto recipe = std::make_shared<Recipe>(make_recipe(blueprint.scene, changed, blueprint.modifiers));
  if (!differs_in_values_only(blueprint.recipes[index], *recipe))
    throw Error{ErrorCode::unsupported, path, "cannot change while the effect plays",
                "load the changed scene instead"};
  blueprint.scene.emitters[index] = std::move(changed);
  commands_.push_back({{effect}, command::Retune{index, std::move(recipe)}});
}

void Mailbox::post(Command command) {
  const std::scoped_lock lock{mutex_};
  commands_.push_back(std::move(command));
}

std::size_t Mailbox::emitter_index(Effect effect, std::string_view emitter) const {
  const std::scoped_lock lock{mutex_};
  const auto entry = effects_.find(effect.id);
  if (entry == effects_.end()) throw Error{ErrorCode::invalid_argument, emitter, "its effect is not loaded"};
  return emitter_named(entry->second.blueprint.scene, emitter);
}

void Mailbox::take(std::vector<Command>& commands) {
  const std::scoped_lock lock{mutex_};
  commands.insert(commands.end(), std::make_move_iterator(commands_.begin()),
                  std::make_move_iterator(commands_.end()));
  commands_.clear();
}

}  // namespace baton
