#include "post/cube.hpp"

#include <fstream>

#include "post/post_test.hpp"
#include "support/scratch_folder.hpp"

namespace baton::test {
namespace {

using CubeFiles = ColorChainTest;

const std::string cube_entries = "0 0 0\n1 0 0\n0 0.5 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n";
const std::string clean_cube = "LUT_3D_SIZE 2\n" + cube_entries;

std::string with_each(std::string text, std::string_view old, std::string_view by) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + by.size()))
    text.replace(at, old.size(), by);
  return text;
}

TEST(CubeText, AsPeopleSaveItGivesTheSameTable) {
  const std::vector<glm::vec4> clean = post::load_cube(clean_cube, "a.cube");
  ASSERT_EQ(clean.at(clean.size() - 6), glm::vec4(0, 0.5, 0, 0));
  for (const std::string& text : {
           with_each(clean_cube, "\n", "\r\n"),
           with_each(clean_cube, "\n", "\r"),
           with_each(clean_cube, " ", " \t"),
           with_each(clean_cube, "\n", "  # note\n\n \t"),
           with_each(clean_cube, "1", "+1.000000e+00"),
           with_each(clean_cube, "0.5", ".5"),
           with_each(clean_cube, "SIZE 2", "SIZE 2.0"),
           "\xEF\xBB\xBF" + clean_cube,
           "TITLE \"Café #2\"\nLUT_IN_VIDEO_RANGE\n" + clean_cube,
           "TITLE \xE9t\xE9 unquoted\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1.0 1 1\n" + clean_cube,
           "LUT_3D_INPUT_RANGE 0 1\n" + clean_cube.substr(0, clean_cube.size() - 1),
       })
    EXPECT_EQ(post::load_cube(text, "a.cube"), clean) << text;
}

TEST(CubeText, ThatIsWrongGivesItsLineAndTheCause) {
  const auto refused = [](const std::string& text, const char* place, const char* cause) {
    return fails_with(ErrorCode::malformed_file, [&] { post::load_cube(text, "a.cube"); }, place, cause);
  };
  EXPECT_TRUE(refused("", "a.cube:1", "no LUT_1D_SIZE or LUT_3D_SIZE"));
  EXPECT_TRUE(refused("LUT_3D_SIZE 256\n0 0 0\n", "a.cube:2", "after 1 of its 16777216 entries"));
  EXPECT_TRUE(refused(clean_cube + "1 1 1\n", "a.cube:10", "more than its 8 entries"));
  EXPECT_TRUE(refused("LUT_1D_SIZE 2\r\n0 0 0\r\n1 1", "a.cube:3", "2 numbers where 3"));
  EXPECT_TRUE(refused("LUT_1D_SIZE 2\n0 0 0 0 0 0\n", "a.cube:2", "6 numbers where 3"));
  EXPECT_TRUE(refused(with_each(clean_cube, "0.5", "0,5"), "a.cube:4", "\"0,5\" is not a number"));
  for (const char* word : {"nan", "inf", "0x1", "1e999", "half", "1.0.0", "+-1", "+"})
    EXPECT_TRUE(refused(with_each(clean_cube, "0.5", word), "a.cube:4", "is not a number"));
  EXPECT_TRUE(refused(with_each(clean_cube, "0.5", "1e39"), "a.cube:4", "too large"));
  for (const char* size : {"257", "1", "-2", "2.5", "2.00000001", "4294967298"})
    EXPECT_TRUE(refused(fmt::format("#\nLUT_3D_SIZE {}\n", size), "a.cube:2", "from 2 to 256"));
  EXPECT_TRUE(refused("LUT_1D_SIZE 65537", "a.cube:1", "from 2 to 65536"));
  EXPECT_TRUE(refused(cube_entries, "a.cube:1", "before LUT_1D_SIZE"));
  EXPECT_TRUE(refused(clean_cube + clean_cube, "a.cube:10", "must come once"));
  EXPECT_TRUE(refused("LUT_4D_SIZE 2", "a.cube:1", "neither a keyword nor a number"));
  EXPECT_TRUE(refused("\nDOMAIN_MAX 1 0 1\n" + clean_cube, "a.cube:2", "minimum must be below"));
  EXPECT_TRUE(refused(std::string{"\xFF\xFEL\0U\0", 6}, "a.cube:1", "UTF-16"));
}

TEST_F(CubeFiles, OfThePublicGiveWhatOpenColorIOGives) {
  const char* folder = std::getenv("BATON_TEST_LUTS");
  if (!folder) GTEST_SKIP() << "BATON_TEST_LUTS names no folder of .cube files with an expected.tsv";
  std::ifstream table{std::filesystem::path{folder} / "expected.tsv"};
  std::string file;
  std::getline(table, file);
  std::map<std::string, std::vector<std::array<Color, 2>>> cases;
  for (Color in, out; table >> file >> in.r >> in.g >> in.b >> out.r >> out.g >> out.b;)
    cases[file].push_back({in, out});
  ASSERT_TRUE(table.eof() && !cases.empty());
  for (const auto& [name, pairs] : cases) {
    only("lut", {{"file", fmt::format("{}/{}", folder, name)}});
    const auto column = [&rows = pairs](int which) {
      return Rgb{{rows.size(), 1}, [&](glm::ivec2 at) { return rows[at.x].at(which); }};
    };
    EXPECT_TRUE(is_close(apply(column(0)), column(1), 5e-5, 5e-5)) << name;
  }
}

TEST_F(CubeFiles, HaveDomainsShapersAndTheLargestCurve) {
  const Rgb scene = speckles({53, 9}, -6, 3).mapped([](Color c) { return c - 0.25; });
  const auto look = [](Color c) { return reference::tetrahedral(crossed, 5, c); };
  files["domain.cube"] = "DOMAIN_MIN -1 0 0.5\nDOMAIN_MAX 1 4 2\n" + files["crossed.cube"];
  only("lut", {{"file", "domain.cube"}});
  EXPECT_TRUE(is_close(
      apply(scene), scene.mapped([&](Color c) { return look((c - Color{-1, 0, 0.5}) / Color{2, 4, 1.5}); }),
      1e-5));

  files["shaper.cube"] = with_each(
      files["crossed.cube"], "SIZE 5\n",
      "SIZE 5\nLUT_1D_SIZE 3\nLUT_1D_INPUT_RANGE 0 4\nLUT_3D_INPUT_RANGE 0 2\n0 0 0\n1.5 1 0.5\n2 2 2\n");
  only("lut", {{"file", "shaper.cube"}});
  const Rgb shaped = scene.mapped([&](Color c) {
    const Color middle{1.5, 1, 0.5};
    return look(
        (middle * glm::clamp(c / 2.0, 0.0, 1.0) + (2.0 - middle) * glm::clamp(c / 2.0 - 1.0, 0.0, 1.0)) /
        2.0);
  });
  EXPECT_TRUE(is_close(apply(scene), shaped, 1e-5));

  std::string& curve = files["curve.cube"] = "LUT_1D_SIZE 65536\n";
  for (int i = 0; i < 65536; ++i) curve += fmt::format("{} {} 7\n", i, -i);
  only("lut", {{"file", "curve.cube"}});
  EXPECT_TRUE(is_close(apply(scene), scene.mapped([](Color c) {
    return glm::clamp(c, 0.0, 1.0) * Color{65535, -65535, 0} + Color{0, 0, 7};
  }),
                       1e-5, 1e-2));
}

TEST_F(CubeFiles, AreFoundBesideTheirSceneAndBlamedWithIt) {
  const ScratchFolder folder;
  folder.write("lüts/été 1.cube", files["crossed.cube"]);
  folder.write("short.cube", "LUT_3D_SIZE 2\n0 0 0\n");
  engine.load(folder.write(
      "good.toml",
      "\xEF\xBB\xBF[[post]]\r\n\ttype = 'lut' # warm\r\nfile = 'lüts\\été 1.cube'\r\nintensity = 1\r\n"));
  const Rgb scene = speckles({9, 9});
  const Rgb expected = scene.mapped([](Color c) { return reference::tetrahedral(crossed, 5, c); });
  EXPECT_TRUE(is_close(apply(scene), expected, 1e-5));

  EXPECT_TRUE(fails_with(
      ErrorCode::malformed_file,
      [&] { engine.load(folder.write("bad.toml", "[[post]]\ntype = 'lut'\nfile = 'short.cube'")); },
      "bad.toml:3", "short.cube:2"));
  EXPECT_TRUE(
      fails_with(ErrorCode::file_unreadable, [&] { post.set("lut.file", "missing.cube"); }, "missing.cube"));
  EXPECT_TRUE(is_close(apply(scene), expected, 1e-5));
}

TEST_F(CubeFiles, TheShippedWarmOneWarmsGreyAndKeepsBlackAndWhite) {
  only("lut", {{"file", "assets/luts/warm.cube"}});
  const Rgb greys = apply({{3, 1}, [](glm::ivec2 at) { return Color{at.x / 2.0}; }});
  EXPECT_THAT(greys.pixels, testing::ElementsAre(Color{0}, IsNear(Color(0.55, 0.5, 0.44), 0.02), Color{1}));
}

}  // namespace
}  // namespace baton::test
