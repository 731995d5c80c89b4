#include <regex>

#include "assets/tables.hpp"
#include "particles/engine_test.hpp"
#include "scene/keys.hpp"

namespace baton::test {
namespace {

using V = glm::vec3;

testing::AssertionResult is_refused(const std::string& text, const char* place, const char* phrase) {
  return fails_with(ErrorCode::malformed_file, [&] { parse_scene(text, "s.toml"); }, place, phrase);
}

TEST(SceneFile, ReadsTheSameFromWindowsAsFromAnywhere) {
  const std::string clean =
      "version = 1\n[camera]\nfov = 35\n[[emitter]]\nname = 'étincelles'\nrate = 250_000\ncapacity = "
      "1e6\nlifetime = [2, 4]\n"
      "burst = [{ time = 0.5, count = 5000 }]\nshape = { type = 'sphere', radius = 0.2 }\ncolor = [4, 2, "
      "0.5]\n"
      "[[emitter.force]]\ntype = 'gravity'\n[[post]]\ntype = 'bloom'\n";
  for (const std::string& text :
       {clean, "\xEF\xBB\xBF" + std::regex_replace(clean, std::regex{"\n"}, "\t # note\r\n")}) {
    const Scene scene = parse_scene(text);
    const Emitter& emitter = scene.emitters.at(0);
    EXPECT_EQ(scene.camera, (SceneCamera{.fov = 35}));
    EXPECT_EQ(emitter.name, "étincelles");
    EXPECT_EQ(emitter.rate, 250'000);
    EXPECT_EQ(emitter.capacity, 1'000'000);
    EXPECT_EQ(emitter.lifetime.max, 4);
    EXPECT_EQ(emitter.bursts.at(0).count, 5000);
    EXPECT_EQ(emitter.color.keys.at(0).value, glm::vec4(4, 2, 0.5, 1));
    EXPECT_EQ(emitter.shape.type + emitter.forces.at(0).type + scene.post.at(0).type, "spheregravitybloom");
  }
}

TEST(SceneFile, GivesFileLineAndKeyForEveryMistake) {
  const std::string emitter = "\n[[emitter]]\n";
  EXPECT_TRUE(is_refused(emitter + "life = 2", "s.toml:3: 'life'", "the nearest is 'lifetime'"));
  EXPECT_TRUE(is_refused("[[emiter]]", "s.toml:1", "'emitter'"));
  EXPECT_TRUE(is_refused(emitter + "rate = 0,5", "s.toml:3", "TOML"));
  EXPECT_TRUE(is_refused(emitter + "rate = nan", "s.toml:3: 'rate'", "nan"));
  EXPECT_TRUE(is_refused(emitter + "rate = '5'", "s.toml:3: 'rate'", "a number"));
  EXPECT_TRUE(is_refused(emitter + "size = -1", "s.toml:3: 'size'", "-1"));
  EXPECT_TRUE(is_refused(emitter + "lifetime = [4, 2]", "s.toml:3: 'lifetime'", "smaller first"));
  EXPECT_TRUE(is_refused(emitter + "position = [1, 2]", "s.toml:3: 'position'", "three"));
  EXPECT_TRUE(is_refused(emitter + "position = [1, 2, 1e300]", "s.toml:3: 'position'", "too large"));
  EXPECT_TRUE(is_refused(emitter + "capacity = 1.5", "s.toml:3: 'capacity'", "whole"));
  EXPECT_TRUE(
      is_refused(emitter + "color = [[0.5, [1, 1, 1]], [0.2, [1, 1, 1]]]", "s.toml:3: 'color'", "rise"));
  EXPECT_TRUE(is_refused(emitter + "draw = 'sprites'", "s.toml:3: 'draw'", "\"sprite\""));
  EXPECT_TRUE(is_refused(emitter + "draw = 'SPLAT'", "s.toml:3: 'draw'", "nearest is \"splat\""));
  EXPECT_TRUE(is_refused("version = '1'", "s.toml:1: 'version'", "quotes"));
  EXPECT_TRUE(is_refused(emitter + "texture = 'a.png'", "s.toml:3: 'texture'", "no effect"));
  EXPECT_TRUE(is_refused(emitter + "burst = [\n{ count = -1 }]", "s.toml:4: 'count'", "-1"));
  EXPECT_TRUE(is_refused(emitter + "name = 'a'" + emitter + "name = 'a'", "s.toml:5: 'name'", "taken"));
  EXPECT_TRUE(is_refused(emitter + "name = 'a'\nparent = 'b'" + emitter + "name = 'b'\nparent = 'a'",
                         "s.toml:4: 'parent'", "a -> b -> a"));
  EXPECT_TRUE(is_refused("version = 2\nnovelty = 1", "s.toml:1: 'version'", "later Baton"));
  EXPECT_TRUE(is_refused("[camera]\nposition = [0, 2, 0]", "s.toml:1: 'target'", "own position"));
  EXPECT_TRUE(is_refused(std::regex_replace(std::string(5000, 'a'), std::regex{"a"}, "a.") + "a = 1",
                         "s.toml:1", "dots"));
}

TEST(SceneFile, ADenserSceneIsAsBright) {
  const Scene scene =
      parse_scene("[[emitter]]\nrate = 1000\nlifetime = 2\n[[emitter]]\nrate = 5\ndraw = 'sprite'");
  const Scene dense = with_density(scene, 8);
  EXPECT_EQ(splat_population(scene), 2000);
  EXPECT_EQ(splat_population(dense), 16'000);
  EXPECT_EQ(dense.emitters[0].color.keys[0].value.a, 0.125f);
  EXPECT_EQ(dense.emitters[1].rate, 5);
}

TEST(SceneFile, TheReferenceNamesEveryKeyAndType) {
  const std::string reference = read_file("docs/scene-reference.md");
  const auto quoted = [](std::string_view name) { return testing::HasSubstr('`' + std::string{name} + '`'); };
  for (const std::string_view key : keys_of(Emitter{})) EXPECT_THAT(reference, quoted(key)) << key;
  for (const ModifierType& type : built_in_modifiers()) {
    const std::size_t row =
        reference.find("| `" + type.name + "` |", reference.find("## `" + std::string{spelling(type.stage)}));
    ASSERT_NE(row, std::string::npos) << type.name;
    for (const Parameter& parameter : type.parameters)
      EXPECT_THAT(reference.substr(row, reference.find('\n', row) - row), quoted(parameter.name));
  }
}

TEST(MeshFile, ReadsTheSameFromWindowsAndRefusesWhatIsBroken) {
  const std::string windows = "\xEF\xBB\xBF" + std::regex_replace(cube_obj, std::regex{"\n"}, "\r\n");
  EXPECT_EQ(load_mesh_shape(windows, "m.obj"), load_mesh_shape(cube_obj, "m.obj"));
  EXPECT_EQ(parse_obj(cube_obj, "m.obj").size(), 36);
  for (const std::string& text :
       {std::string{"not a mesh"}, cube_obj + std::string{"f 1 2 9"}, cube_obj + std::string{"f 1 2 3 9"}})
    EXPECT_TRUE(fails_with(ErrorCode::malformed_file, [&] { parse_obj(text, "m.obj"); }, "m.obj")) << text;
}

TEST(MeshFile, ReadsCommentsAndContinuedLinesAndNeverGuessesANumber) {
  const std::string rest = "v 1.5 0 0\nv 0 2 0\nf 1 2 3";
  EXPECT_EQ(load_mesh_shape("# C:\\\rv +0 0e0 \\ \r\n 0 # origin\nv 1.5 0 0\nv 0 2 0\nf 1 \\\n2 3\t# last",
                            "m.obj"),
            load_mesh_shape("v 0 0 0\n" + rest, "m.obj"));
  for (const auto& [vertex, phrase] : {std::pair{"v 0,5 0 0", "decimal points"},
                                       {"v 0 0", "three"},
                                       {"v nan 0 0", "nan"},
                                       {"v 0 0 1.#QNAN", "QNAN"}})
    EXPECT_TRUE(fails_with(
        ErrorCode::malformed_file,
        [&, line = vertex] { parse_obj("\r\n" + (line + ('\n' + rest)), "m.obj"); }, "m.obj:2", phrase));
}

TEST(MeshFile, IsRefusedAsASolidUnlessItHasAnInside) {
  const auto refused = [](std::string_view text, const char* phrase) {
    return fails_with(
        ErrorCode::malformed_file, [&] { load_distance_field(text, "m.obj"); }, "m.obj", phrase);
  };
  const std::string_view cube = cube_obj;
  EXPECT_TRUE(refused(cube.substr(0, cube.rfind('f')), "not a closed"));
  EXPECT_TRUE(refused("v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3", "encloses nothing"));
}

TEST(MeshFile, BakesTheDistanceToACube) {
  const std::vector<glm::vec4> table = load_distance_field(cube_obj, "m.obj");
  const glm::uvec3 size{table[0]};
  ASSERT_EQ(table.size(), 3 + size.x * size.y * size.z);
  for (unsigned i = 0; i + 3 < table.size(); i += 7) {
    const V unit = V{glm::uvec3{i % size.x, i / size.x % size.y, i / size.x / size.y}} / V{size - 1u};
    const V excess = glm::abs(glm::mix(V{table[1]}, V{table[2]}, unit)) - 1.0f;
    ASSERT_NEAR(
        table[i + 3].w,
        glm::length(glm::max(excess, 0.0f)) + std::min(std::max({excess.x, excess.y, excess.z}), 0.0f), 1e-3)
        << i;
  }
}

TEST(VectorFieldFile, NamesTheLineOfAMistake) {
  const auto refused = [](const char* text, const char* place, const char* phrase) {
    return fails_with(ErrorCode::malformed_file, [&] { load_vector_field(text, "f.fga"); }, place, phrase);
  };
  EXPECT_TRUE(refused("1,1,1,\n0,0,0,1,1,1,\n1,two,3", "f.fga:3", "two"));
  EXPECT_TRUE(refused("2,1,1,\n0,0,0,1,1,1,\n1,2,3", "f.fga:3", "needs 6"));
  EXPECT_TRUE(refused("9999,1,1,0,0,0,1,1,1", "f.fga:1", "256"));
  EXPECT_TRUE(refused("", "f.fga:1", "ends"));
}

}  // namespace
}  // namespace baton::test
