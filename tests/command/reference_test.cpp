// docs/scene-reference.md against the loader: the same keys and types, and the same defaults.
#include <baton/engine/settings.hpp>

#include "command/command_test.hpp"
#include "scene/keys.hpp"

namespace baton::test {
namespace {

using ::testing::UnorderedElementsAreArray;

std::string reference() {
  return read_file("docs/scene-reference.md");
}

// From `open` to the next `close`, each time.
std::vector<std::string> all_between(const std::string& text, const std::string& open,
                                     const std::string& close) {
  std::vector<std::string> found;
  for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at + close.size())) {
    const std::size_t start = at + open.size();
    at = text.find(close, start);
    found.push_back(text.substr(start, at - start));
    if (at == std::string::npos) break;
  }
  return found;
}

std::string section(const std::string& name) {
  return all_between(reference(), "\n## `" + name + "`\n", "\n## ").at(0);
}

// The first cell's name and the second cell, of each row in a section's tables.
std::map<std::string, std::string> rows_of(const std::string& name) {
  std::map<std::string, std::string> rows;
  for (const std::string& line : split(section(name), '\n'))
    if (line.starts_with("| `")) rows[all_between(line, "`", "`").at(0)] = split(line, '|').at(2);
  return rows;
}

std::vector<std::string> names_in(const std::map<std::string, std::string>& rows) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const auto& row : rows) names.push_back(row.first);
  return names;
}

// The TOML value that some prose starts with, if any.
std::string leading_value(std::string text) {
  text.erase(0, text.find_first_not_of(" `*"));
  if (text.starts_with('[') || text.starts_with('"')) return text.substr(0, text.find_first_of("]\"", 1) + 1);
  if (text.starts_with("white")) return "[1, 1, 1]";
  return text.starts_with("false") ? "false" : text.substr(0, text.find_first_not_of("-.0123456789"));
}

std::string spelled(const Value& value) {
  if (const auto* number = std::get_if<double>(&value.data)) return std::to_string(*number);
  if (const auto* flag = std::get_if<bool>(&value.data)) return *flag ? "true" : "false";
  if (const auto* text = std::get_if<std::string>(&value.data)) return *text;
  std::string items;
  if (const auto* list = std::get_if<Value::List>(&value.data))
    for (const Value& item : *list) items += spelled(item) + ' ';
  return items;
}

std::map<std::string, std::string> values_in(const std::string& scene) {
  std::map<std::string, std::string> values;
  for (const Setting& setting : settings_of(parse_scene(scene)))
    values[setting.path()] = spelled(setting.value);
  return values;
}

TEST(SceneReference, ListsThePlainKeysWithTheirDefaults) {
  std::vector<std::string_view> emitter_keys = keys_of(Emitter{});
  emitter_keys.insert(emitter_keys.end(), {"burst", "shape"});
  const std::set<std::string> defaults_in_words{"burst",  "capacity", "export", "mesh",
                                                "parent", "report",   "shape",  "texture"};
  for (const auto& [table, keys] :
       {std::pair{"[camera]", keys_of(SceneCamera{})}, {"[[emitter]]", emitter_keys}}) {
    EXPECT_THAT(names_in(rows_of(table)), UnorderedElementsAreArray(keys));
    for (const auto& [key, cell] : rows_of(table)) {
      if (defaults_in_words.contains(key)) continue;
      const std::string value = key == "name" ? replaced(leading_value(cell), "N", "1") : leading_value(cell);
      EXPECT_EQ(values_in(std::string{table}.append("\n").append(key).append(" = ").append(value)),
                values_in(table))
          << key;
    }
  }
}

TEST(SceneReference, ListsTheKeysOfATrack) {
  const auto rows = rows_of("[[track]]");
  EXPECT_THAT(names_in(rows), ElementsAre("ease", "keys", "loop", "target"));
  const Scene scene = parse_scene(
      "[[track]]\ntarget = 'camera.fov'\nkeys = [[0, 9]]\nease = " + leading_value(rows.at("ease")) +
      "\nloop = " + leading_value(rows.at("loop")));
  EXPECT_EQ(scene.tracks.at(0).ease, Track{}.ease);
  EXPECT_EQ(scene.tracks.at(0).loop, Track{}.loop);
}

// A key with no figure beside it is required, false or the origin.
void expect_described(const Setting& setting, const std::string& text, const std::string& block) {
  const std::string& key = setting.parameter.name;
  SCOPED_TRACE(block + key);
  const std::size_t at = text.find('`' + key + '`');
  ASSERT_NE(at, std::string::npos);
  const std::string after = text.substr(at + key.size() + 2);
  EXPECT_EQ(after.starts_with('*'), setting.parameter.kind == ParameterKind::interval);
  if (const std::string value = leading_value(after); !value.empty()) {
    EXPECT_EQ(values_in(block + key + " = " + value).at(setting.path()), spelled(setting.value));
  } else {
    EXPECT_THAT(spelled(setting.value), ::testing::AnyOf("", "false", spelled(glm::vec3{0})));
  }
}

TEST(SceneReference, ListsEveryModifierWithItsKeysAndDefaults) {
  for (const Stage stage : all_stages) {
    const std::string name{spelling(stage)};
    std::vector<std::string> types;
    for (const ModifierType& type : built_in_modifiers())
      if (type.stage == stage) types.push_back(type.name);
    const auto rows = rows_of(name);
    ASSERT_THAT(names_in(rows), UnorderedElementsAreArray(types));

    const std::string introduction = section(name).substr(0, section(name).find("\n|"));
    for (const auto& [type, cell] : rows) {
      const std::string block =
          replaced(replaced("[[emitter]]\n[emitter.S]\ntype = 'T'\n", "T", type), "S", name);
      std::vector<std::string> keys;
      for (const Setting& setting : settings_of(parse_scene(block))) {
        if (setting.block.empty()) continue;
        keys.push_back(setting.parameter.name);
        expect_described(setting, cell + introduction, block);
      }
      EXPECT_THAT(keys, ::testing::IsSupersetOf(all_between(cell, "`", "`"))) << type;
    }
  }
}

TEST(SceneReference, ExamplesLoad) {
  for (const char* page : {"docs/scene-reference.md", "docs/getting-started.md"}) {
    const std::vector<std::string> examples = all_between(read_file(page), "```toml\n", "```");
    ASSERT_FALSE(examples.empty()) << page;
    for (const std::string& example : examples) EXPECT_NO_THROW(parse_scene(example)) << example;
  }
}

}  // namespace
}  // namespace baton::test
