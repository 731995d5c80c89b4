#include <algorithm>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "scene/keys.hpp"
#include "scene/tracks.hpp"
#include "scene/validate.hpp"

namespace baton {
namespace {

constexpr std::size_t largest_scene = std::size_t{4} << 20;
constexpr std::size_t most_dots_in_a_line = 1000;

class Reader {
 public:
  Reader(std::filesystem::path file, FileReader read) : file_{std::move(file)}, read_{std::move(read)} {}

  Scene scene(const toml::table& root) const {
    Scene scene{.origin = origin_of(root)};
    if (const toml::node* version = root.get("version"); version != nullptr && version->value<double>() != 1)
      Place{scene.origin, "version"}.fail("must be 1", version->is_number()
                                                           ? "a file of a later version needs a later Baton"
                                                           : "write it without quotes");
    for (const auto& [key, node] : root) {
      const Place place{scene.origin, key.str()};
      if (key == "camera") {
        scene.camera = camera(table(node, place));
      } else if (key == "emitter") {
        scene.emitters = each(node, place, &Reader::emitter);
      } else if (key == "post") {
        scene.post = each(node, place, &Reader::block);
      } else if (key == "modifier") {
        scene.modifiers = each(node, place, &Reader::modifier);
      } else if (key == "post_effect") {
        scene.post_effects = each(node, place, &Reader::post_effect);
      } else if (key == "track") {
        scene.tracks = each(node, place, &Reader::track);
      } else if (key != "version") {
        place.fail_unknown(std::array<std::string_view, 7>{"version", "camera", "emitter", "post", "modifier",
                                                           "post_effect", "track"});
      }
    }
    return scene;
  }

 private:
  Origin origin_of(const toml::table& source) const {
    Origin origin{.file = file_, .line = std::max(source.source().begin.line, 1u)};
    for (const auto& [key, node] : source) origin.key_lines.emplace(key.str(), key.source().begin.line);
    return origin;
  }

  static Value value(const toml::node& node, const Place& place) {
    if (const auto* flag = node.as_boolean()) return flag->get();
    if (const auto* integer = node.as_integer()) return integer->get();
    if (const auto* number = node.as_floating_point()) return number->get();
    if (const auto* text = node.as_string()) return text->get();
    Value::List list;
    const toml::array* array = node.as_array();
    if (!array) return {};  // a table or a date, which every decoder refuses in its own words
    for (const toml::node& item : *array) list.push_back(value(item, place));
    return list;
  }

  static const toml::table& table(const toml::node& node, const Place& place) {
    if (!node.is_table()) place.fail("must be a table");
    return *node.as_table();
  }

  // `[x]` reads as one `[[x]]`.
  template <class T>
  std::vector<T> each(const toml::node& node, const Place& place,
                      T (Reader::*read)(const toml::table&) const) const {
    if (!node.is_array()) return {(this->*read)(table(node, place))};
    std::vector<T> items;
    for (const toml::node& item : *node.as_array()) items.push_back((this->*read)(table(item, place)));
    return items;
  }

  template <class Table>
  static void plain_key(Table& target, const toml::node& node, const Place& place,
                        std::span<const std::string_view> other_keys = {}) {
    if (set_key(target, value(node, place), place)) return;
    std::vector<std::string_view> known = keys_of(target);
    known.insert(known.end(), other_keys.begin(), other_keys.end());
    place.fail_unknown(known);
  }

  SceneCamera camera(const toml::table& source) const {
    SceneCamera camera;
    const Origin origin = origin_of(source);
    for (const auto& [key, node] : source) plain_key(camera, node, {origin, key.str()});
    validate(camera, origin);
    return camera;
  }

  Burst burst(const toml::table& source) const {
    Burst burst{.origin = origin_of(source)};
    for (const auto& [key, node] : source) plain_key(burst, node, {burst.origin, key.str()});
    return burst;
  }

  Block block(const toml::table& source) const {
    Block block{.origin = origin_of(source)};
    for (const auto& [key, node] : source) {
      const Place place{block.origin, key.str()};
      if (key == "type" || key == "name") {
        decode(value(node, place), key == "type" ? block.type : block.name, place);
      } else {
        block.values.emplace(key.str(), value(node, place));
      }
    }
    return block;
  }

  Emitter emitter(const toml::table& source) const {
    constexpr std::array<std::string_view, 6> tables{"burst", "shape",    "initializer",
                                                     "force", "collider", "appearance"};
    Emitter emitter{.origin = origin_of(source)};
    const std::map<std::string_view, std::vector<Block>*> lists{{"initializer", &emitter.initializers},
                                                                {"force", &emitter.forces},
                                                                {"collider", &emitter.colliders},
                                                                {"appearance", &emitter.appearance}};
    for (const auto& [key, node] : source) {
      const Place place{emitter.origin, key.str()};
      if (key == "burst") {
        emitter.bursts = each(node, place, &Reader::burst);
      } else if (key == "shape") {
        emitter.shape = block(table(node, place));
        if (emitter.shape.type.empty()) emitter.shape.type = "point";
      } else if (const auto list = lists.find(key.str()); list != lists.end()) {
        *list->second = each(node, place, &Reader::block);
      } else {
        plain_key(emitter, node, place, tables);
      }
    }
    return emitter;
  }

  // Reads a table that has exactly the keys in `fields`, each with its own reader.
  using Field = std::pair<std::string_view, std::function<void(const toml::node&, const Place&)>>;
  void fields(const toml::table& source, const std::vector<Field>& known) const {
    const Origin origin = origin_of(source);
    for (const auto& [key, node] : source) {
      const Place place{origin, key.str()};
      const auto field = std::ranges::find(known, key.str(), &Field::first);
      if (field == known.end()) place.fail_unknown(names_of(known, &Field::first));
      field->second(node, place);
    }
  }

  template <class T>
  static Field field(std::string_view key, T& member) {
    return {key, [&member](const toml::node& node, const Place& place) {
              decode(value(node, place), member, place);
            }};
  }

  template <class T>
  Field list_field(std::string_view key, std::vector<T>& member,
                   T (Reader::*read)(const toml::table&) const) const {
    return {key, [this, &member, read](const toml::node& node, const Place& place) {
              member = each(node, place, read);
            }};
  }

  Parameter parameter(const toml::table& source) const {
    Parameter result;
    fields(source, {field("name", result.name),
                    field("kind", result.kind),
                    field("choices", result.choices),
                    {"default", [&](const toml::node& node, const Place& place) {
                       result.fallback = value(node, place);
                     }}});
    return result;
  }

  Attribute attribute(const toml::table& source) const {
    Attribute result;
    fields(source,
           {field("name", result.name), field("floats", result.floats), field("changes", result.changes)});
    return result;
  }

  // The key `file`, which stands in for `source`.
  Field code_file(std::string& code) const {
    return {"file", [this, &code](const toml::node& node, const Place& place) {
              if (place.origin.key_lines.contains("source")) place.fail("cannot stand beside 'source'");
              std::string name;
              decode(value(node, place), name, place);
              code = load_named_file(place, place.resolve(name), read_,
                                     [](std::string text, const std::string&) {
                                       return text.erase(0, text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
                                     });
            }};
  }

  Track track(const toml::table& source) const {
    Track result{.origin = origin_of(source)};
    fields(source, {field("target", result.target), field("keys", result.keys), field("ease", result.ease),
                    field("loop", result.loop)});
    return result;
  }

  ModifierType modifier(const toml::table& source) const {
    ModifierType type;
    fields(source, {field("name", type.name), field("stage", type.stage), field("source", type.source),
                    code_file(type.source), list_field("parameter", type.parameters, &Reader::parameter),
                    list_field("attribute", type.attributes, &Reader::attribute)});
    return type;
  }

  PostEffectType post_effect(const toml::table& source) const {
    PostEffectType type;
    fields(source, {field("name", type.name), field("source", type.source), code_file(type.source),
                    field("reads_neighbours", type.reads_neighbours), field("reads_depth", type.reads_depth),
                    field("tone_maps", type.tone_maps),
                    list_field("parameter", type.parameters, &Reader::parameter)});
    return type;
  }

  std::filesystem::path file_;
  FileReader read_;
};

// The parser recurses once for each part of a dotted key, with no limit of its own.
void refuse_excess(std::string_view text, const std::string& name) {
  if (text.size() > largest_scene)
    throw Error{ErrorCode::malformed_file, name, "is larger than a scene's limit of 4 MiB"};
  std::size_t line = 1;
  std::size_t dots = 0;
  for (const char letter : text) {
    if (letter == '\n') {
      ++line;
      dots = 0;
    } else if (letter == '.' && ++dots > most_dots_in_a_line) {
      throw Error{ErrorCode::malformed_file, fmt::format("{}:{}", name, line),
                  fmt::format("has more than {} dots", most_dots_in_a_line), "break the line up"};
    }
  }
}

}  // namespace

Scene parse_scene(std::string_view text, const std::filesystem::path& file, const FileReader& read) {
  refuse_excess(text, file.string());
  try {
    Scene scene = Reader{file, read}.scene(toml::parse(text));
    name_emitters(scene);
    validate(scene);
    return scene;
  } catch (const toml::parse_error& error) {
    throw Error{ErrorCode::malformed_file, fmt::format("{}:{}", file.string(), error.source().begin.line),
                error.description(), "a scene is TOML, saved as UTF-8"};
  }
}

Scene read_scene(const std::filesystem::path& file, const FileReader& read) {
  return parse_scene(read(file), file, read);
}

}  // namespace baton
