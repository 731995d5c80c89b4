#include "scene/validate.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "scene/keys.hpp"
#include "scene/tracks.hpp"

namespace baton {
namespace {

constexpr std::size_t most_emitters = 256;
constexpr std::size_t most_modifiers = 64;

void check_family(const Scene& scene, const Emitter& emitter) {
  const Place place{emitter.origin, "parent"};
  if (emitter.parent.empty()) return;
  const Emitter& parent =
      scene.emitters[place.choose(emitter.parent, names_of(scene.emitters, &Emitter::name))];
  if (emitter.on == Trigger::collision && parent.colliders.empty())
    Place{emitter.origin, "on"}.fail(fmt::format("never happens: '{}' has no collider", parent.name));

  std::string chain = emitter.name;
  const Emitter* ancestor = &emitter;
  for (std::size_t depth = 0; depth < scene.emitters.size(); ++depth) {
    const std::optional<std::size_t> next = parent_of(scene, *ancestor);
    if (!next) return;
    ancestor = &scene.emitters[*next];
    chain += " -> " + ancestor->name;
    if (ancestor == &emitter) place.fail("makes a cycle: " + chain);
  }
}

void validate(const Scene& scene, const Emitter& emitter) {
  check_keys(emitter, emitter.origin);
  for (const Burst& burst : emitter.bursts) check_keys(burst, burst.origin);
  check_keys_apply(emitter);
  if (&scene.emitters[emitter_named(scene, emitter.name)] != &emitter)
    Place{emitter.origin, "name"}.fail(fmt::format("\"{}\" is taken by an earlier emitter", emitter.name));
  for (const Stage stage : all_stages)
    if (blocks_of(emitter, stage).size() > most_modifiers)
      Place{emitter.origin, spelling(stage)}.fail(fmt::format("has more than {} entries", most_modifiers));
  check_family(scene, emitter);
}

}  // namespace

void check_keys_apply(const Emitter& emitter) {
  const auto only = [&](std::string_view key, bool is_set, bool applies, std::string_view when) {
    if (is_set && !applies) Place{emitter.origin, key}.fail(fmt::format("has no effect unless {}", when));
  };
  for (const Burst& burst : emitter.bursts)
    if (emitter.duration != 0 && burst.time >= emitter.duration)
      Place{burst.origin, "time"}.fail(
          fmt::format("must be less than the emitter's duration of {}", emitter.duration));
  const bool is_root = emitter.parent.empty();
  constexpr std::string_view without_parent = "the emitter has no parent";
  only("rate", emitter.rate != 0, is_root, without_parent);
  only("rate_over_distance", emitter.rate_over_distance != 0, is_root, without_parent);
  only("burst", !emitter.bursts.empty(), is_root, without_parent);
  only("delay", emitter.delay != 0, is_root, without_parent);
  only("duration", emitter.duration != 0, is_root, without_parent);
  only("prewarm", emitter.prewarm != 0, is_root, without_parent);
  only("count", emitter.count != 1, !is_root, "the emitter has a parent; use 'burst' or 'rate'");
  only("on", emitter.on != Trigger::death, !is_root, "the emitter has a parent");
  only("loop", emitter.loop, emitter.duration >= 0.01, "'duration' is 0.01 or more");

  only("compact_speed", emitter.compact_speed != Emitter{}.compact_speed, emitter.compact_range != 0,
       "'compact_range' is set");

  const Draw draw = emitter.draw;
  const bool is_flat = draw == Draw::sprite || draw == Draw::ribbon;
  only("texture", !emitter.texture.empty(), is_flat, R"(draw is "sprite" or "ribbon")");
  only("softness", emitter.softness != 0, is_flat, R"(draw is "sprite" or "ribbon")");
  only("blend", emitter.blend == Blend::alpha, is_flat || draw == Draw::exported,
       R"(draw is "sprite", "ribbon" or "export")");
  only("stretch", emitter.stretch != 0, draw == Draw::sprite, R"(draw is "sprite")");
  only("align", emitter.align != Align::camera, draw == Draw::sprite || draw == Draw::mesh,
       R"(draw is "sprite" or "mesh")");
  only("frames", emitter.frames != glm::uvec2{1}, draw == Draw::sprite && !emitter.texture.empty(),
       "a sprite has a texture");
  only("strands", emitter.strands != 1, draw == Draw::ribbon, R"(draw is "ribbon")");
  only("mesh", !emitter.mesh.empty(), draw == Draw::mesh, R"(draw is "mesh")");
  only("export", !emitter.exports.empty(), draw == Draw::exported, R"(draw is "export")");

  for (const Block& block : emitter.appearance)
    if (block.type == "coverage" && draw != Draw::splat)
      Place{block.origin, "type"}.fail(R"(cannot be "coverage" unless draw is "splat")");

  const Place place{emitter.origin, "draw"};
  if (draw == Draw::mesh && emitter.mesh.empty()) place.fail("needs a 'mesh' file");
  if (draw == Draw::exported && emitter.exports.empty()) place.fail("needs the list 'export'");
  if (draw == Draw::ribbon && !is_root)
    place.fail("cannot be \"ribbon\" in a sub-emitter", "use stretched sprites");
}

void name_emitters(Scene& scene) {
  for (std::size_t i = 0; i < scene.emitters.size(); ++i)
    if (scene.emitters[i].name.empty()) scene.emitters[i].name = fmt::format("emitter {}", i + 1);
}

void validate(const SceneCamera& camera, const Origin& origin) {
  check_keys(camera, origin);
  if (camera.position == camera.target) Place{origin, "target"}.fail("is the camera's own position");
}

void validate(const Scene& scene) {
  if (scene.emitters.size() > most_emitters)
    Place{scene.origin, "emitter"}.fail(fmt::format("has more than {} entries", most_emitters));
  for (const Emitter& emitter : scene.emitters) validate(scene, emitter);
  validate_tracks(scene);
}

std::optional<std::size_t> parent_of(const Scene& scene, const Emitter& emitter) {
  const auto found = std::ranges::find(scene.emitters, emitter.parent, &Emitter::name);
  if (emitter.parent.empty() || found == scene.emitters.end()) return std::nullopt;
  return found - scene.emitters.begin();
}

std::size_t emitter_named(const Scene& scene, std::string_view name) {
  const auto found = std::ranges::find(scene.emitters, name, &Emitter::name);
  if (found != scene.emitters.end()) return found - scene.emitters.begin();
  return Place{Origin{}, "emitter"}.choose(name, names_of(scene.emitters, &Emitter::name));
}

}  // namespace baton
