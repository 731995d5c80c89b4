#include "scene/paths.hpp"

#include <algorithm>

#include <fmt/core.h>

#include <baton/core/spelling.hpp>
#include <baton/engine/settings.hpp>

#include "scene/keys.hpp"

namespace baton {
namespace {

std::string_view after_name(std::string_view path, std::string_view name) {
  return path.substr(std::min(name.size() + 1, path.size()));
}

template <class Table>
void set_and_check(Table& table, std::string_view key, const Value& value) {
  const Origin in_code;
  if (!set_key(table, value, {in_code, key})) Place{in_code, key}.fail_unknown(keys_of(table));
  check_keys(table, in_code);
}

// Sets NAME.KEY in the block of that name.
void set_in_one_of(const std::vector<Block*>& blocks, const std::vector<std::string_view>& names,
                   std::string_view what, std::string_view path, const Value& value) {
  const Origin in_code;
  const Place place{in_code, what};
  const std::string_view name = path.substr(0, path.rfind('.'));
  if (std::ranges::count(names, name) > 1)
    place.fail(fmt::format("\"{}\" is there more than once", name), "give each a 'name'");
  blocks[place.choose(name, names)]->values.insert_or_assign(std::string{after_name(path, name)}, value);
}

}  // namespace

ScenePath::ScenePath(std::string_view path) {
  constexpr std::array<std::string_view, 3> parts{"camera", "emitter", "post"};
  const std::string_view first = path.substr(0, path.find('.'));
  const auto* const found = std::ranges::find(parts, first);
  if (found == parts.end() || first == path)
    throw Error{ErrorCode::invalid_argument, path, "is not the path of a key",
                "write it like camera.fov, emitter.sparks.rate or post.bloom.intensity"};
  part = static_cast<Part>(found - parts.begin());
  rest = after_name(path, first);
}

EmitterPath::EmitterPath(const Scene& scene, std::string_view path) {
  // An emitter's name may hold dots, so the longest that fits is taken.
  std::string_view name = path.substr(0, path.find('.'));
  for (const Emitter& emitter : scene.emitters)
    if (emitter.name.size() > name.size() && path.starts_with(emitter.name + '.')) name = emitter.name;
  const std::vector<std::string_view> names = names_of(scene.emitters, &Emitter::name);
  index = std::ranges::find(names, name) - names.begin();
  if (index == names.size())
    throw Error{ErrorCode::invalid_argument, path, "does not start with an emitter's name",
                names.empty()
                    ? "the scene has none"
                    : fmt::format("the nearest is \"{0}\", as in {0}.rate", nearest_name(name, names))};
  rest = after_name(path, name);
}

std::string_view name_in_paths(const Block& block, std::optional<Stage> stage) {
  if (!block.name.empty()) return block.name;
  return stage == Stage::shape ? "shape" : std::string_view{block.type};
}

std::string burst_name(std::size_t index) {
  return fmt::format("burst {}", index + 1);
}

void set_in_emitter(Emitter& emitter, std::string_view path, const Value& value) {
  const std::size_t dot = path.rfind('.');
  for (std::size_t i = 0; i < emitter.bursts.size() && path.starts_with("burst"); ++i) {
    if (path.substr(0, dot) != burst_name(i)) continue;
    set_and_check(emitter.bursts[i], after_name(path, burst_name(i)), value);
    return;
  }
  std::vector<Block*> blocks;
  std::vector<std::string_view> names;
  for (const Stage stage : all_stages) {
    for (Block& block : blocks_of(emitter, stage)) {
      blocks.push_back(&block);
      names.push_back(name_in_paths(block, stage));
    }
  }
  if (dot != std::string_view::npos) {
    set_in_one_of(blocks, names, "modifier", path, value);
  } else if (std::ranges::count(names, path) != 0 && std::ranges::count(keys_of(emitter), path) == 0) {
    throw Error{ErrorCode::invalid_argument, path, "is a modifier", "add a dot and one of its keys"};
  } else {
    set_and_check(emitter, path, value);
  }
}

void set_in_camera(SceneCamera& camera, std::string_view key, const Value& value) {
  SceneCamera changed = camera;
  set_and_check(changed, key, value);
  camera = changed;
}

void set(Scene& scene, std::string_view path, const Value& value) {
  const auto [part, rest] = ScenePath{path};
  if (part == Part::camera) {
    set_in_camera(scene.camera, rest, value);
  } else if (part == Part::emitter) {
    const EmitterPath in_emitter{scene, rest};
    Emitter changed = scene.emitters[in_emitter.index];
    set_in_emitter(changed, in_emitter.rest, value);
    scene.emitters[in_emitter.index] = std::move(changed);
  } else {
    std::vector<Block*> blocks;
    std::vector<std::string_view> names;
    for (Block& block : scene.post) {
      blocks.push_back(&block);
      names.push_back(name_in_paths(block));
    }
    set_in_one_of(blocks, names, "effect", rest, value);
  }
}

}  // namespace baton
