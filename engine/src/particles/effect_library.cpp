#include "particles/effect_library.hpp"

#include <fmt/core.h>

namespace baton {
namespace {

// Drivers promise memory that they lack, and a CPU device then gets the process killed.
void require_memory(const std::vector<Recipe>& recipes, const compute::DeviceInfo& device) {
  std::uint64_t total = 0;
  for (const Recipe& recipe : recipes) {
    const std::size_t event_bytes = recipe.lanes.size() * (sizeof(device::Event) + 2 * sizeof(std::uint32_t));
    total += std::uint64_t{recipe.padded_capacity()} *
             (recipe.words * sizeof(float) + recipe.record.stride + event_bytes);
    if (total > device.memory_bytes)
      recipe.place_of_size().fail(ErrorCode::out_of_memory,
                                  fmt::format("brings the scene to {} MiB of particles, and {} has {} MiB",
                                              total >> 20, device.name, device.memory_bytes >> 20));
  }
}

// Side by side, since a GPU's driver compiles each for seconds on one core.
std::vector<Pool> build_pools(std::vector<Recipe> recipes, Toolbox& toolbox,
                              const compute::Context& context) {
  const auto build = [&](Recipe& recipe) {
    compute::Queue queue{context};
    return Pool{std::move(recipe), toolbox, queue};
  };
  // Oclgrind, the one device with a single unit, is not thread-safe.
  const std::size_t at_once =
      context.device().info().compute_units == 1 ? 1 : std::max(std::thread::hardware_concurrency(), 3u) - 1;
  std::vector<std::future<Pool>> builds;
  std::vector<Pool> pools;
  while (pools.size() < recipes.size()) {
    while (builds.size() < std::min(pools.size() + at_once, recipes.size()))
      builds.push_back(std::async(builds.size() == pools.size() ? std::launch::deferred : std::launch::async,
                                  build, std::ref(recipes[builds.size()])));
    pools.push_back(builds[pools.size()].get());
  }
  return pools;
}

// One command, for an effect that is ready. A stale instance is ignored.
struct Apply {
  RunningEffect& effect;
  compute::Queue& queue;
  Ticks now;
  std::uint32_t id;
  Playing* instance = effect.instances.find(id);

  void operator()(const command::Spawn& spawn) const {
    effect.make_room(queue);
    Playing& added = effect.instances.add(id);
    added.seed = spawn.options.seed.value_or(0);
    added.settings = spawn.options.settings;
    added.remove_when_done = spawn.options.remove_when_done;
    added.move_to(spawn.transform);
    added.cut_path();
  }
  void operator()(const command::Move& move) const {
    if (!instance) return;
    instance->move_to(move.transform);
    if (move.teleports) instance->cut_path();
  }
  void operator()(const command::Emit& emit) const {
    if (instance && instance->phase == Playing::Phase::waiting) {
      instance->early_requests.emplace_back(emit.emitter, emit.count);
    } else if (instance) {
      instance->sources[emit.emitter].schedule.request(emit.count);
    }
  }
  void operator()(const InstanceSettings& settings) const {
    if (instance) instance->settings = settings;
  }
  void operator()(const command::Retune& retune) const {
    effect.retune(retune.emitter, std::move(*retune.recipe), now, queue);
  }
  void operator()(command::Stop /*stop*/) const {
    if (!instance) return;
    instance->settings.emitting = false;
    instance->remove_when_done = true;
  }
  void operator()(command::Remove /*remove*/) const { effect.instances.remove(id); }
};

}  // namespace

EffectLibrary::EffectLibrary(render::Context gl, const compute::Context& context, FileReader read,
                             std::uint32_t seed)
    : mailbox{seed}, toolbox{context}, gl_{std::move(gl)}, context_{context}, read_{std::move(read)} {}

Effect EffectLibrary::begin_load(Blueprint blueprint, std::launch where, std::promise<bool> succeeds) {
  require_memory(blueprint.recipes, context_.device().info());
  Loading loading;
  for (const Recipe& recipe : blueprint.recipes)
    loading.lists.push_back(recipe.has_draw_list() ? std::make_unique<DrawLists>(gl_, recipe, read_)
                                                   : nullptr);
  loading.pools =
      std::async(where, [this, recipes = blueprint.recipes, succeeds = std::move(succeeds)]() mutable {
        try {
          for (Recipe& recipe : recipes) recipe.arguments.load_tables(context_, read_);
          std::vector<Pool> pools = build_pools(std::move(recipes), toolbox, context_);
          succeeds.set_value(true);
          return pools;
        } catch (...) {
          succeeds.set_value(false);
          throw;
        }
      });
  const Effect effect = mailbox.add(std::move(blueprint));
  loading_.emplace(effect.id, std::move(loading));
  return effect;
}

bool EffectLibrary::finish_load(Effect effect, bool wait) {
  if (const auto failure = failures_.extract(effect.id)) std::rethrow_exception(failure.mapped());
  const auto entry = loading_.find(effect.id);
  if (entry == loading_.end()) return ready_.contains(effect.id);
  if (!wait && entry->second.pools.wait_for(std::chrono::seconds{0}) != std::future_status::ready)
    return false;
  try {
    ready_[effect.id] =
        std::make_unique<RunningEffect>(effect, entry->second.pools.get(), std::move(entry->second.lists));
  } catch (...) {
    unload(effect);
    throw;
  }
  loading_.erase(entry);
  return true;
}

void EffectLibrary::finish_loads() {
  if (!failures_.empty()) finish_load({failures_.begin()->first}, true);
  while (!loading_.empty()) finish_load({loading_.begin()->first}, true);
}

void EffectLibrary::catch_up(const Log& log) {
  std::erase_if(abandoned_, [](const auto& build) {
    return build.wait_for(std::chrono::seconds{0}) != std::future_status::timeout;
  });
  for (auto entry = loading_.begin(); entry != loading_.end();) {
    const Effect effect{entry++->first};
    try {
      finish_load(effect, false);
    } catch (const std::exception& error) {
      failures_.emplace(effect.id, std::current_exception());
      if (log) log(LogLevel::warning, error.what());
    }
  }
}

void EffectLibrary::unload(Effect effect) {
  mailbox.erase(effect);
  if (auto loading = loading_.extract(effect.id); loading && loading.mapped().pools.valid())
    abandoned_.push_back(std::move(loading.mapped().pools));
  ready_.erase(effect.id);
  failures_.erase(effect.id);
}

void EffectLibrary::apply_commands(compute::Queue& queue, Ticks now) {
  mailbox.take(commands_);
  std::exception_ptr failure;
  std::erase_if(commands_, [&](const Command& command) {
    RunningEffect* effect = find(command.instance.effect);
    if (!effect) return !loading_.contains(command.instance.effect.id);
    try {
      std::visit(Apply{*effect, queue, now, command.instance.id}, command.action);
    } catch (const Error&) {
      if (!failure) failure = std::current_exception();
    }
    return true;
  });
  if (failure) std::rethrow_exception(failure);
}

RunningEffect* EffectLibrary::find(Effect effect) const {
  const auto entry = ready_.find(effect.id);
  return entry == ready_.end() ? nullptr : entry->second.get();
}

}  // namespace baton
