#pragma once

#include <array>

#include <baton/engine/scene.hpp>

#include "scene/decode.hpp"

namespace baton {

template <>
inline constexpr std::array<std::string_view, 2> spellings<Space>{"world", "local"};
template <>
inline constexpr std::array<std::string_view, 4> spellings<Trigger>{"birth", "death", "collision", "trail"};
template <>
inline constexpr std::array<std::string_view, 6> spellings<Draw>{"splat", "sprite", "ribbon",
                                                                 "mesh",  "export", "none"};
template <>
inline constexpr std::array<std::string_view, 2> spellings<Blend>{"additive", "alpha"};
template <>
inline constexpr std::array<std::string_view, 2> spellings<Align>{"camera", "velocity"};
template <>
inline constexpr std::array<std::string_view, 3> spellings<Ease>{"linear", "smooth", "step"};
/// Also the keys under which an emitter lists them.
template <>
inline constexpr std::array<std::string_view, 5> spellings<Stage>{"shape", "initializer", "force", "collider",
                                                                  "appearance"};
template <>
inline constexpr std::array<std::string_view, 10> spellings<ParameterKind>{
    "number", "flag", "choice", "vector", "direction", "color", "interval", "curve", "gradient", "ramp"};

template <class Enum>
constexpr std::string_view spelling(Enum value) {
  return spellings<Enum>.at(static_cast<std::size_t>(value));
}

inline constexpr Limits not_negative{0};
inline constexpr Limits seconds_limits{0, 1e6};
/// The largest half float, which is what pictures hold.
inline constexpr Limits color_limits{0, 65504};

template <class T, class Plain>
concept MaybeConst = std::same_as<std::remove_const_t<T>, Plain>;

/// The one list of each table's plain keys: `visit(key, member, limits)`. Reading, checking and `Engine::set`
/// use it.
template <MaybeConst<SceneCamera> Table, class Visit>
void for_each_key(Table& camera, Visit visit) {
  visit("position", camera.position, Limits{});
  visit("target", camera.target, Limits{});
  visit("fov", camera.fov, Limits{0.01, 179});
}

template <MaybeConst<Burst> Table, class Visit>
void for_each_key(Table& burst, Visit visit) {
  visit("time", burst.time, seconds_limits);
  visit("count", burst.count, Limits{0, 2e9});
}

template <MaybeConst<Emitter> Table, class Visit>
void for_each_key(Table& emitter, Visit visit) {
  constexpr Limits none;
  visit("name", emitter.name, none);
  visit("rate", emitter.rate, Limits{0, 1e10});
  visit("rate_over_distance", emitter.rate_over_distance, not_negative);
  visit("delay", emitter.delay, seconds_limits);
  visit("duration", emitter.duration, seconds_limits);
  visit("loop", emitter.loop, none);
  visit("prewarm", emitter.prewarm, Limits{0, 600});
  visit("capacity", emitter.capacity, Limits{0, 2e9});
  visit("compact_range", emitter.compact_range, Limits{0, 1e6});
  visit("compact_speed", emitter.compact_speed, Limits{1e-3, 1e6});
  visit("parent", emitter.parent, none);
  visit("on", emitter.on, none);
  visit("count", emitter.count, Limits{1, 1e7});
  visit("report", emitter.report, none);
  visit("lifetime", emitter.lifetime, Limits{0.001, 10'000});
  visit("space", emitter.space, none);
  visit("position", emitter.position, none);
  visit("velocity", emitter.velocity, none);
  visit("speed", emitter.speed, none);
  visit("inherit_velocity", emitter.inherit_velocity, none);
  visit("color", emitter.color, color_limits);
  visit("palette", emitter.palette, color_limits);
  visit("size", emitter.size, not_negative);
  visit("size_over_life", emitter.size_over_life, not_negative);
  visit("rotation", emitter.rotation, none);
  visit("spin", emitter.spin, none);
  visit("spin_over_life", emitter.spin_over_life, none);
  visit("draw", emitter.draw, none);
  visit("blend", emitter.blend, none);
  visit("align", emitter.align, none);
  visit("stretch", emitter.stretch, not_negative);
  visit("softness", emitter.softness, not_negative);
  visit("texture", emitter.texture, none);
  visit("frames", emitter.frames, Limits{1, 256});
  visit("frame_rate", emitter.frame_rate, not_negative);
  visit("strands", emitter.strands, Limits{1, 65536});
  visit("mesh", emitter.mesh, none);
  visit("export", emitter.exports, none);
  visit("export_vertices", emitter.export_vertices, Limits{1, 1e7});
}

/// An emitter's modifiers of one stage.
template <MaybeConst<Emitter> Table>
auto blocks_of(Table& emitter, Stage stage) {
  const std::array lists{&emitter.initializers, &emitter.forces, &emitter.colliders, &emitter.appearance};
  return stage == Stage::shape ? std::span{&emitter.shape, 1}
                               : std::span{*lists.at(static_cast<std::size_t>(stage) - 1)};
}

inline constexpr std::array all_stages{Stage::shape, Stage::initializer, Stage::force, Stage::collider,
                                       Stage::appearance};

/// Sets a plain key. False if the table has none of that name.
template <class Table>
bool set_key(Table& table, const Value& value, const Place& place) {
  bool found = false;
  for_each_key(table, [&](std::string_view key, auto& member, Limits) {
    if (key != place.key) return;
    decode(value, member, place);
    found = true;
  });
  return found;
}

template <class Table>
std::vector<std::string_view> keys_of(const Table& table) {
  std::vector<std::string_view> keys;
  for_each_key(table, [&](std::string_view key, const auto&, Limits) { keys.push_back(key); });
  return keys;
}

template <class Table>
void check_keys(const Table& table, const Origin& origin) {
  for_each_key(table, [&](std::string_view key, const auto& member, [[maybe_unused]] Limits limits) {
    if constexpr (requires { check(member, limits, Place{origin, key}); })
      check(member, limits, Place{origin, key});
  });
}

}  // namespace baton
