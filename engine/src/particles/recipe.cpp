#include "particles/recipe.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "particles/population.hpp"
#include "particles/record_code.hpp"
#include "scene/keys.hpp"
#include "scene/validate.hpp"

namespace baton {
namespace {

constexpr double dense_rate = 2e6;

device::HotKeys hot_keys(const Gradient& gradient) {
  const auto& keys = gradient.keys;
  device::HotKeys hot{.first = keys.front().value};
  hot.slopes.w = static_cast<float>(keys.size());
  for (int i = 0; i + 1 < std::min<std::ptrdiff_t>(std::ssize(keys), device::HOT_KEYS); ++i) {
    hot.changes[i] = keys[i + 1].value - keys[i].value;
    hot.slopes[i] = 1 / std::max(keys[i + 1].at - keys[i].at, 1e-7f);
    hot.offsets[i] = -keys[i].at * hot.slopes[i];
  }
  return hot;
}

// Fills the slots of kernels/particles/emitter.cl.
class Generator {
 public:
  Generator(Recipe& recipe, const ModifierRegistry& modifiers) : recipe_{recipe}, modifiers_{modifiers} {}

  void run() {
    add_own_keys();
    constexpr std::array slots{"SHAPE", "INITIALIZERS", "FORCES", "COLLIDERS", "APPEARANCE"};
    for (const Stage stage : all_stages) {
      // The stages before the forces run only at a birth.
      if (stage == Stage::force) recipe_.arguments.keep_hot(device::HOT_VALUES);
      std::string calls;
      for (const Block& block : blocks_of(recipe_.emitter, stage)) calls += call(block, stage);
      define(slots.at(static_cast<std::size_t>(stage)), calls);
    }
    define("EXTRA_INPUTS", recipe_.arguments.input_declarations());
    define("EXTRA_INPUT_NAMES", recipe_.arguments.input_names());
    add_storage();
    add_switches();
    recipe_.hot = {hot_keys(recipe_.emitter.color), hot_keys(recipe_.emitter.palette), {}};
    std::ranges::copy(recipe_.arguments.hot_values(), std::begin(recipe_.hot.values));

    recipe_.source = "#include \"particles/particle.cl\"\n";
    for (const ModifierType* type : used_)
      recipe_.source += fmt::format("#line 1 \"{}\"\n{}\n", function_name(*type), type->source);
    recipe_.source += "#include \"particles/step.cl\"\n";
    if (!recipe_.has_draw_list()) return;
    define("WRITE_RECORD", lay_out_record(recipe_, attributes_));
    define("RECORD_FLOATS", std::to_string(recipe_.record.stride / sizeof(float)));
    recipe_.source += "#include \"particles/draw_list.cl\"\n";
  }

 private:
  void define(const char* name, const std::string& text) { recipe_.defines[name] = text; }

  // First, so that a particle's speed and size do not change when a modifier is added.
  void add_own_keys() {
    const Emitter& emitter = recipe_.emitter;
    ArgumentPack& pack = recipe_.arguments;
    define("EMITTER_SPEED", pack.add(emitter.speed));
    define("EMITTER_SIZE", pack.add(emitter.size));
    define("EMITTER_ROTATION", pack.add(emitter.rotation));
    define("EMITTER_SPIN", pack.add(emitter.spin));
    define("EMITTER_POSITION", pack.add(emitter.position));
    define("EMITTER_VELOCITY", pack.add(emitter.velocity));
    define("EMITTER_INHERIT_VELOCITY", pack.add(emitter.inherit_velocity));
    define("EMITTER_COUNT", pack.add(static_cast<float>(emitter.count)));
    define("EMITTER_COLOR", pack.add(emitter.color));
    define("EMITTER_PALETTE", pack.add(emitter.palette));
    define("EMITTER_SIZE_OVER_LIFE", pack.add(emitter.size_over_life));
    define("EMITTER_SPIN_OVER_LIFE", pack.add(emitter.spin_over_life));
  }

  std::string call(const Block& block, Stage stage) {
    const ModifierType& type = modifiers_.find(block, stage);
    use(type, block);
    std::vector<std::string> arguments = recipe_.arguments.add(block, type.parameters);
    std::string response;
    if (stage == Stage::collider) {
      response = fmt::format("{}", fmt::join(arguments.end() - 3, arguments.end(), ", "));
      arguments.resize(arguments.size() - 3);
    }
    if (stage == Stage::force || stage == Stage::appearance)
      arguments.insert(arguments.begin(), stage == Stage::force ? "forces" : "look");
    arguments.insert(arguments.begin(), "particle");
    if (type.reads_depth) arguments.emplace_back("view, depth");

    std::string text = fmt::format("{}({})", function_name(type), fmt::join(arguments, ", "));
    if (stage == Stage::shape) text = "spawn = " + text;
    if (stage == Stage::collider)
      text = fmt::format(
          "contact = {}; if (contact.distance < 0) collide(particle, forces, impact, contact, {})", text,
          response);
    return fmt::format("particle->stream = FIRST_MODIFIER_STREAM * {}; {}; ", ++calls_, text);
  }

  void use(const ModifierType& type, const Block& block) {
    if (std::ranges::count(used_, &type) != 0) return;
    used_.push_back(&type);
    recipe_.reads_depth = recipe_.reads_depth || type.reads_depth;
    for (const Attribute& attribute : type.attributes) {
      const auto known = std::ranges::find(attributes_, attribute.name, &Attribute::name);
      if (known == attributes_.end()) {
        attributes_.push_back(attribute);
      } else if (known->floats == attribute.floats) {
        known->changes = known->changes || attribute.changes;
      } else {
        Place{block.origin, "type"}.fail(
            fmt::format("gives the attribute '{}' another size than an earlier modifier", attribute.name));
      }
    }
  }

  bool has_palette() const {
    const auto& keys = recipe_.emitter.palette.keys;
    return keys.size() > 1 || keys.front().value != glm::vec4{1};
  }

  void add_storage() {
    std::string members;
    for (const Attribute& attribute : attributes_)
      if (attribute.name != "shade")
        members += fmt::format("float{} {}; ", attribute.floats == 1 ? "" : std::to_string(attribute.floats),
                               attribute.name);
    std::vector<Attribute> stored = attributes_;
    if (recipe_.parent && has_palette() && std::ranges::count(stored, "shade", &Attribute::name) == 0)
      stored.push_back({"shade", 1, false});
    if (recipe_.emitter.draw == Draw::ribbon) stored.push_back({"starts_ribbon", 1, false});

    std::string loads;
    std::string every_step;
    std::string at_birth;
    recipe_.words =
        recipe_.emitter.compact_range != 0 ? +device::FIRST_EXTRA_COMPACT_WORD : +device::FIRST_EXTRA_WORD;
    for (const Attribute& attribute : stored) {
      for (unsigned i = 0; i < attribute.floats; ++i, ++recipe_.words) {
        const std::string member = component("particle->" + attribute.name, attribute.floats, i);
        loads += fmt::format("{} = LOAD({}); ", member, recipe_.words);
        (attribute.changes ? every_step : at_birth) += fmt::format("STORE({}, {}); ", recipe_.words, member);
      }
    }
    define("CUSTOM_ATTRIBUTES", members);
    define("WORDS", std::to_string(recipe_.words));
    define("LOAD_EXTRAS", loads);
    define("STORE_EXTRAS", every_step);
    define("STORE_AT_BIRTH", at_birth);
  }

  void add_switches() {
    const Emitter& emitter = recipe_.emitter;
    const auto set = [&](const char* name, bool on) { define(name, on ? "1" : "0"); };
    set("IS_LOCAL", emitter.space == Space::local);
    set("IS_COMPACT", emitter.compact_range != 0);
    set("IS_RIBBON", emitter.draw == Draw::ribbon);
    set("IS_SUB_EMITTER", recipe_.parent.has_value());
    set("HAS_SPLATS", emitter.draw == Draw::splat);
    set("HAS_FORCES", !emitter.forces.empty());
    set("HAS_COLLIDERS", !emitter.colliders.empty());
    set("HAS_PALETTE", has_palette());
    std::string lanes = "(";
    for (const Trigger trigger : recipe_.lanes)
      lanes += fmt::format("(trigger) == {} ? {} : ", static_cast<int>(trigger), recipe_.lane_of(trigger));
    define("EVENT_LANES", lanes + "-1)");
  }

  Recipe& recipe_;
  const ModifierRegistry& modifiers_;
  std::vector<const ModifierType*> used_;
  std::vector<Attribute> attributes_;
  unsigned calls_ = 0;
};

}  // namespace

std::uint32_t Recipe::lane_of(Trigger trigger) const {
  return static_cast<std::uint32_t>(std::ranges::find(lanes, trigger) - lanes.begin());
}

Recipe make_recipe(const Scene& scene, const Emitter& emitter, const ModifierRegistry& modifiers) {
  Recipe recipe{
      .emitter = emitter, .parent = parent_of(scene, emitter), .capacity = ring_capacity(scene, emitter)};
  std::ranges::stable_sort(recipe.emitter.bursts, {}, &Burst::time);
  for (const Trigger trigger : {Trigger::birth, Trigger::death, Trigger::collision, Trigger::trail}) {
    const auto listens = [&](const Emitter& child) {
      return child.parent == emitter.name && child.on == trigger;
    };
    if (std::ranges::count(emitter.report, trigger) != 0 || std::ranges::any_of(scene.emitters, listens))
      recipe.lanes.push_back(trigger);
  }
  recipe.is_dense = emitter.rate >= dense_rate;
  Generator{recipe, modifiers}.run();
  return recipe;
}

bool differs_in_values_only(const Recipe& before, const Recipe& after) {
  const auto structure = [](const Recipe& recipe) {
    const Emitter& e = recipe.emitter;
    return std::tuple{std::tie(recipe.source, recipe.defines, e.name, e.parent, e.on, e.report, e.capacity,
                               e.delay, e.duration, e.loop, e.draw, e.blend, e.texture, e.mesh, e.strands,
                               e.compact_range, e.compact_speed),
                      e.softness > 0, recipe.is_aligned(), recipe.is_flipbook()};
  };
  return structure(before) == structure(after) && before.arguments.names_same_files(after.arguments);
}

}  // namespace baton
