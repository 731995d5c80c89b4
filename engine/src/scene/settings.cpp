#include "scene/settings.hpp"

#include <algorithm>

#include "particles/modifier_registry.hpp"
#include "post/catalogue.hpp"
#include "scene/keys.hpp"
#include "scene/paths.hpp"

namespace baton {
namespace {

// The reverse of `decode`: gives the setting its value and its kind.
template <class T>
void encode(const T& member, Setting& setting) {
  auto& kind = setting.parameter.kind;
  setting.is_whole = std::same_as<T, std::uint32_t> || std::same_as<T, glm::uvec2>;
  if constexpr (std::is_enum_v<T>) {
    kind = ParameterKind::choice;
    setting.parameter.choices.assign(spellings<T>.begin(), spellings<T>.end());
    setting.value = std::string{spelling(member)};
  } else if constexpr (std::same_as<T, Interval>) {
    kind = ParameterKind::interval;
    setting.value = {member.min, member.max};
  } else if constexpr (std::same_as<T, glm::uvec2>) {
    kind = ParameterKind::vector;
    setting.value = {member.x, member.y};
  } else if constexpr (requires { member.keys; }) {
    kind = std::same_as<T, Curve> ? ParameterKind::curve : ParameterKind::gradient;
    Value::List keys;
    for (const auto& key : member.keys) keys.push_back({key.at, key.value});
    setting.value = Value(std::move(keys));
  } else {
    if constexpr (std::same_as<T, bool>) kind = ParameterKind::flag;
    if constexpr (std::same_as<T, glm::vec3>) kind = ParameterKind::vector;
    if constexpr (std::same_as<T, std::string>) kind = ParameterKind::table;
    setting.value = Value(member);
  }
}

template <class Table>
void list_keys(const Table& table, const std::string& part, const std::string& block,
               std::vector<Setting>& settings) {
  for_each_key(table, [&](std::string_view key, const auto& member, [[maybe_unused]] Limits limits) {
    if (key == "name" || key == "parent") return;
    // Lists say what the host is to be told, and change no picture.
    using Member = std::remove_cvref_t<decltype(member)>;
    if constexpr (std::same_as<Member, std::string> || !std::ranges::range<Member>)
      encode(member,
             settings.emplace_back(part, block, Parameter{.name = std::string{key}, .limits = limits}));
  });
}

// A range, curve or gradient can be written in several ways, and an editor should meet only one.
void write_in_full(Setting& setting, const Place& place) {
  if (std::holds_alternative<std::monostate>(setting.value.data)) return;
  const ParameterKind kind = setting.parameter.kind;
  const auto rewrite = [&](auto decoded) {
    decode(setting.value, decoded, place);
    encode(decoded, setting);
    setting.parameter.kind = kind;
  };
  if (kind == ParameterKind::color) rewrite(glm::vec4{});
  if (kind == ParameterKind::interval) rewrite(Interval{});
  if (kind == ParameterKind::curve) rewrite(Curve{0});
  if (kind == ParameterKind::gradient || kind == ParameterKind::ramp) rewrite(Gradient{glm::vec4{}});
}

template <class Find>
void list_parameters(const Block& block, Setting setting, const Find& find, std::vector<Setting>& settings) {
  try {
    for (const Parameter& parameter : find().parameters) {
      const auto given = block.values.find(parameter.name);
      setting.parameter = parameter;
      setting.value = given == block.values.end() ? parameter.fallback : given->second;
      write_in_full(setting, {block.origin, parameter.name});
      settings.push_back(setting);
    }
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the type is a host's own.
  }
}

}  // namespace

std::string Setting::path() const {
  return part + '.' + (block.empty() ? "" : block + '.') + parameter.name;
}

std::vector<Setting> plain_settings_of(const Emitter& emitter) {
  std::vector<Setting> settings;
  const std::string part = "emitter." + emitter.name;
  list_keys(emitter, part, "", settings);
  for (std::size_t i = 0; i < emitter.bursts.size(); ++i)
    list_keys(emitter.bursts[i], part, burst_name(i), settings);
  return settings;
}

std::vector<Setting> settings_of(const Scene& scene) {
  ModifierRegistry modifiers;
  for (const ModifierType& type : scene.modifiers) modifiers.add(type);
  post::Catalogue effects;
  for (const PostEffectType& type : scene.post_effects) effects.add({type});

  std::vector<Setting> settings;
  list_keys(scene.camera, "camera", "", settings);
  for (const Emitter& emitter : scene.emitters) {
    std::ranges::move(plain_settings_of(emitter), std::back_inserter(settings));
    for (const Stage stage : all_stages)
      for (const Block& block : blocks_of(emitter, stage))
        list_parameters(
            block, {"emitter." + emitter.name, std::string{name_in_paths(block, stage)}},
            [&]() -> const auto& { return modifiers.find(block, stage); }, settings);
  }
  for (const Block& block : scene.post)
    list_parameters(
        block, {"post", std::string{name_in_paths(block)}},
        [&]() -> const auto& { return *effects.find(block); }, settings);
  return settings;
}

}  // namespace baton
