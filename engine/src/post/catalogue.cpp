#include "post/catalogue.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fusion/argument_pack.hpp"
#include "post/cube.hpp"
#include "post/layouts.hpp"

namespace baton {
namespace post {
namespace {

using enum ParameterKind;

enum Trait : std::uint8_t { pixels = 0, spans = 1, neighbours = 2, depth = 4, display = 8 };

class BuiltIns {
 public:
  // Each of these adds to the newest effect.
  BuiltIns& effect(const char* name, unsigned traits, Survey (*survey)() = nullptr) {
    EffectType& type = types.emplace_back();
    type.name = name;
    type.source = fmt::format("#include \"post/effects/{}.cl\"", name);
    type.takes_spans = (traits & spans) != 0;
    type.reads_neighbours = (traits & neighbours) != 0;
    type.reads_depth = (traits & depth) != 0;
    type.tone_maps = (traits & display) != 0;
    if (survey) type.survey = survey();
    return *this;
  }
  BuiltIns& key(const char* name, double fallback, Limits limits = {0, 1}) {
    return key({name, number, fallback, limits});
  }
  BuiltIns& key(const char* name, ParameterKind kind, glm::vec3 fallback, Limits limits) {
    return key({name, kind, fallback, limits});
  }
  BuiltIns& range(const char* lower, double from, const char* upper, double to, Limits limits) {
    // `enabled` will come first.
    const std::size_t index = types.back().parameters.size() + 1;
    types.back().ranges.emplace_back(index, index + 1);
    return key(lower, from, limits).key(upper, to, limits);
  }
  BuiltIns& one_of(const char* name, std::initializer_list<const char*> choices) {
    return key({name, choice, *choices.begin(), {}, {choices.begin(), choices.end()}});
  }
  BuiltIns& key(Parameter parameter) {
    types.back().parameters.push_back(std::move(parameter));
    return *this;
  }

  std::vector<EffectType> types;
};

std::vector<EffectType> built_in_types() {
  constexpr Limits stops{-32, 32};
  constexpr Limits signed_unit{-1, 1};
  constexpr Limits not_negative{0};
  BuiltIns all;
  all.effect("exposure", spans).key("stops", 0, stops);
  all.effect("auto-exposure", spans, auto_exposure_survey).key("target", 0.18, {1e-4, 1e4});
  all.range("min_stops", -12, "max_stops", 12, stops).range("low", 0.1, "high", 0.95, {0, 1});
  all.key("brighten_speed", 1, not_negative).key("darken_speed", 3, not_negative);
  all.effect("bloom", spans, bloom_survey).key("intensity", 0.15).key("scatter", 0.7, {0.01, 1});
  all.key("threshold", 0, not_negative).key("knee", 0.5).key("limit", 500, {0.01, 60000});
  all.effect("tonemap", spans | display).one_of("curve", {"pbr-neutral", "aces", "agx", "reinhard"});
  all.effect("grade", spans).key("temperature", 0, signed_unit).key("tint", 0, signed_unit);
  all.key("contrast", 1, {0.1, 4})
      .key("saturation", 1, {0, 4})
      .key("lift", vector, glm::vec3{0}, signed_unit);
  all.key("gamma", vector, glm::vec3{1}, {0.1, 10}).key("gain", vector, glm::vec3{1}, {0, 100});
  all.effect("lut", spans).key({.name = "file", .kind = table, .load = load_cube});
  all.one_of("space", {"auto", "srgb", "linear"}).key("intensity", 1);
  all.effect("blur", pixels, blur_survey).key("radius", 8, {0, 100'000});
  all.effect("depth-of-field", depth, depth_of_field_survey)
      .key("focus", 8, {1e-3})
      .key("radius", 12, {0, 64});
  all.effect("fog", depth).key("color", color, {0.5, 0.6, 0.7}, not_negative).key("density", 0.05, {0, 1000});
  all.key("start", 0, not_negative).key("height", 0, {}).key("falloff", 0, {0, 1000}).key("background", 1);
  all.effect("motion-blur", neighbours | depth).key("shutter", 0.5, {0, 4}).key("limit", 64, {0, 1000});
  all.effect("fxaa", spans | neighbours).key("threshold", 0.166, {0.01, 1}).key("subpixel", 0.75);
  all.effect("sharpen", spans | neighbours).key("intensity", 0.5, {0, 4});
  all.effect("chromatic-aberration", neighbours).key("intensity", 0.005, {0, 0.1});
  all.effect("vignette", spans).key("intensity", 0.5).key("radius", 0.3, {0, 0.99});
  all.key("color", color, glm::vec3{0}, not_negative);
  all.effect("grain", spans).key("intensity", 0.15).key("size", 1, {0.1, 100});
  all.effect("dither", spans).key("bits", 8, {1, 16});
  return std::move(all.types);
}

}  // namespace

std::string EffectType::function_name() const {
  std::string function = name + "_effect";
  std::ranges::replace(function, '-', '_');
  return function;
}

Catalogue::Catalogue() {
  for (EffectType& type : built_in_types()) add(std::move(type));
}

void Catalogue::add(EffectType type) {
  const auto refuse = [&](std::string_view problem) {
    throw Error{ErrorCode::invalid_argument, fmt::format("post effect '{}'", type.name), problem};
  };
  const std::string function = type.function_name();
  if (type.name.empty() || !is_identifier(function))
    refuse("a name is letters, digits, - and _, and starts with a letter");
  if (std::ranges::count(types_, function, &EffectType::function_name) != 0) refuse("the name is taken");

  type.parameters.insert(type.parameters.begin(), {"enabled", flag, true});
  if (type.parameters.size() > device::MOST_POST_VALUES)
    refuse(fmt::format("has more than {} parameters", device::MOST_POST_VALUES - 1));
  for (const Parameter& parameter : type.parameters) {
    if (parameter.name == "type" || parameter.name == "name" ||
        std::ranges::count(type.parameters, parameter.name, &Parameter::name) != 1)
      refuse(fmt::format("the parameter name '{}' is taken", parameter.name));
    if (parameter.kind == interval || parameter.kind == curve || parameter.kind == gradient ||
        parameter.kind == ramp)
      refuse(fmt::format("the parameter '{}' is of a kind that only particles have", parameter.name));
  }
  types_.push_back(std::make_shared<EffectType>(std::move(type)));
}

std::shared_ptr<const EffectType> Catalogue::find(const Block& block) const {
  return types_[Place{block.origin, "type"}.choose(block.type, names_of(types_, &EffectType::name))];
}

}  // namespace post

std::vector<PostEffectType> built_in_post_effects() {
  const std::vector<post::EffectType> types = post::built_in_types();
  return {types.begin(), types.end()};
}

}  // namespace baton
