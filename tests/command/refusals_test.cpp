#include <nlohmann/json.hpp>

#include "command/command_test.hpp"

namespace baton::test {
namespace {

class Refusals : public CommandTest {
 protected:
  static inline const std::string render_ball = "baton render ball.toml --size 64x64 --frames 1 ";

  void expect_scene_refusal(const std::string& scene, const std::string& phrase) const {
    folder.write("bad.toml", scene);
    expect_refusal("baton render bad.toml --size 64x64 --out a.png", 1, phrase);
  }
};

TEST_F(Refusals, WrongUsageGivesStatus2) {
  for (const auto& [flags, phrase] : std::map<std::string, std::string>{
           {"", "--out is required"},
           {"--out a.jpg", ".png or .exr"},
           {"--out a.png --colour red", "--colour"},
           {"--out a.png --size 64", "1920x1080"},
           {"--out a.png --size 0x64", "from 1 to 16384"},
           {"--out a.png --size 64x16385", "from 1 to 16384"},
           {"--out a.png --fps 0", "--fps"},
           {"--out a.png --fps nan", "--fps"},
           {"--out a.png --fps 29,97", "'29,97' is not a number"},
           {"--out a.png --frames=-1", "--frames"},
           {"--out a####.png --frames 9..3", "from 9 to"},
           {"--out a.png --frames 3..9", "####"},
           {"--out a.png --seed 4294967296", "--seed"},
           {"--out a.png --route fastest", "external-memory"},
           {"--out a.png --particles many", "--particles"},
           {"--out a.png --dump ball.toml", "would overwrite ball.toml"},
           {"--out a.png --dump ./a.png", "would overwrite a.png"},
           {"--out a.png --dump a.csv --trace a.csv", "would overwrite a.csv"}})
    expect_refusal("baton render ball.toml " + flags, 2, phrase);
  expect_refusal("baton play ball.toml --trace ball.toml", 2, "would overwrite ball.toml");
  expect_refusal("baton dance", 2, "dance");
  EXPECT_EQ(text("ball.toml"), ball_scene);

  const Outcome bare = run("baton");
  EXPECT_EQ(bare.status, 2);
  EXPECT_THAT(bare.err, HasSubstr("render"));
  EXPECT_THAT(succeed("baton render --help").out, HasSubstr("--dump"));
  EXPECT_THAT(succeed("baton --version").out, ::testing::MatchesRegex("baton [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

TEST_F(Refusals, AMissingOrMalformedSceneIsNamed) {
  expect_refusal("baton render absent.toml --out a.png", 1, "absent.toml: cannot be read: No such file");
  expect_refusal("baton play absent.toml", 1, "absent.toml: cannot be read: No such file");
  expect_refusal("baton render . --out a.png", 1, "cannot be read: Is a directory");
  expect_scene_refusal("[[emitter]]\nrate = ", "bad.toml:2: ");
  expect_scene_refusal("[[emitter]]\nrait = 5",
                       "bad.toml:2: 'rait' is not a key here; the nearest is 'rate'");
  expect_scene_refusal(std::string{"\xFF\xFEv\0=\0", 6}, "UTF-8");
  expect_scene_refusal("[[post]]\ntype = 'lut'\nfile = 'absent.cube'", "bad.toml:3: 'file' cannot be loaded");
  expect_scene_refusal("[[modifier]]\nname = 'mine'\nsource = ''", "--allow-code");
}

TEST_F(Refusals, AnUnwritableOutputIsFoundBeforeTheWork) {
  const std::string endless = "baton render ball.toml --frames 1000000000 ";
  std::filesystem::create_directory(folder / "folder.png");
  expect_refusal(endless + "--out absent/a.png", 1, "absent/a.png: cannot be written");
  expect_refusal(endless + "--out folder.png", 1, "Is a directory");
  expect_refusal(endless + "--out a.png --dump absent/a.csv", 1, "absent/a.csv: cannot be written");
  expect_refusal(endless + "--out a.png --trace absent/a.json", 1, "absent/a.json: cannot be written");
}

TEST_F(Refusals, AWriteThatFailsHalfWayLeavesTheOldFile) {
  folder.write("many.toml", replaced(ball_scene, "count = 100", "count = 600_000"));
  folder.write("a.csv", "old");
  folder.write("a.png", "");
  launch.limits = {{RLIMIT_FSIZE, 16 << 20}};
  expect_refusal("baton render many.toml --size 64x64 --frames 1 --out a.png --dump a.csv", 1,
                 "a.csv: cannot be written: File too large");
  EXPECT_EQ(text("a.csv"), "old");
}

TEST_F(Refusals, AMissingDriverIsNamedWithWhatToInstall) {
  std::filesystem::create_directory(folder / "none");
  launch.variables = {{"OCL_ICD_VENDORS", folder / "none"}, {"OCL_ICD_FILENAMES", {}}};
  expect_refusal(render_ball + "--out a.png", 1, "pocl-opencl-icd");
  expect_refusal("baton info", 1, "pocl-opencl-icd");
  const auto report = nlohmann::json::parse(run("baton info --json").out);
  EXPECT_TRUE(report.at("route").is_null());
  EXPECT_THAT(report.at("problem").get<std::string>(), HasSubstr("OpenCL"));

  launch.variables = {{"__EGL_VENDOR_LIBRARY_DIRS", folder / "none"}, {"__EGL_VENDOR_LIBRARY_FILENAMES", {}}};
  expect_refusal(render_ball + "--out a.png", 1, "libegl-mesa0");
  expect_refusal("baton info", 1, "libegl-mesa0");
}

TEST_F(Refusals, PlayNeedsADisplay) {
  launch.variables = {{"DISPLAY", {}}, {"WAYLAND_DISPLAY", {}}, {"XDG_RUNTIME_DIR", folder.path()}};
  expect_refusal("baton play ball.toml", 1, "there is no display");
}

TEST_F(Refusals, ARouteThatCannotWorkIsNoFallback) {
  const auto report = nlohmann::json::parse(succeed("baton info --json").out);
  std::string name;
  for (const auto& route : report.at("routes"))
    if (!route.at("works").get<bool>()) name = route.at("name");
  if (name.empty()) GTEST_SKIP() << "every route works here";
  expect_refusal(render_ball + "--out a.png --route " + name, 1, name);
  launch.variables = {{"BATON_ROUTE", name}};
  expect_refusal(render_ball + "--out a.png", 1, name);
  launch.variables = {{"BATON_ROUTE", "fastest"}};
  expect_refusal(render_ball + "--out a.png", 1, "fastest");
}

// Each limit's refusal must come within these, or the process dies by a signal or says "bad_alloc".
class PastALimit : public Refusals {
 protected:
  PastALimit() {
    launch.limits[RLIMIT_CPU] = 20;
#ifndef __SANITIZE_ADDRESS__
    launch.limits[RLIMIT_DATA] = rlim_t{2} << 30;
#endif
  }

  static std::string repeated(std::string_view text, int count) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
  }
};

TEST_F(PastALimit, OfAScenesSizeAndNesting) {
  expect_scene_refusal(repeated("# a comment\n", 350'000), "limit of 4 MiB");
  expect_scene_refusal("a = " + repeated("[", 1'000'000), "nested value depth of 256");
  expect_scene_refusal("a = " + repeated("{a=", 1'000'000), "nested value depth of 256");
  expect_scene_refusal(repeated("a.", 1'000'000) + "a = 1", "more than 1000 dots");
  std::filesystem::resize_file(folder.write("huge.toml", ""), std::uintmax_t{8} << 30);
  expect_refusal("baton render huge.toml --out a.png", 1, "larger than 1 GiB");
}

TEST_F(PastALimit, OfEmittersModifiersEffectsAndTracks) {
  expect_scene_refusal(repeated("[[emitter]]\n", 300'000), "'emitter' has more than 256");
  expect_scene_refusal("[[emitter]]\n" + repeated("[[emitter.force]]\n", 200'000),
                       "'force' has more than 64");
  expect_scene_refusal(repeated("[[post]]\ntype='grain'\n", 100'000), "'post' has more than 64");
  expect_scene_refusal(repeated("[[track]]\n", 300'000), "'track' has more than 1024");
  expect_scene_refusal("[[track]]\nkeys = [" + repeated("[0, 1],", 500'000) + "]", "1 to 20000 entries");
}

TEST_F(PastALimit, OfParticles) {
  expect_scene_refusal("[[emitter]]\nrate = 1e10\nlifetime = 100", "past the limit of 2e+09");
  expect_scene_refusal(repeated("[[emitter]]\ncapacity = 2_000_000_000\n", 256), "MiB of particles");
}

TEST_F(PastALimit, OfImages) {
  // Only the header of a PNG of 20000x20000.
  folder.write("vast.png", {"\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\0\x4E\x20\0\0\x4E\x20\x08\0\0\0\0\0\0\0\0"
                            "\0\0\0\0IDAT",
                            41});
  expect_scene_refusal("[[emitter]]\ndraw = 'sprite'\ntexture = 'vast.png'", "past the limit of 8192");

  const auto report = nlohmann::json::parse(succeed("baton info --json").out);
  for (const auto& device : report.at("devices"))
    if (device.at("name") == report.at("device") && device.at("memory_bytes") < std::uint64_t{32} << 30)
      expect_refusal("baton render ball.toml --size 16384x16384 --out a.exr", 1,
                     "16384x16384 needs 32768 MiB");
}

TEST_F(PastALimit, OfIncludes) {
  for (int i = 0; i < 300; ++i)
    folder.write("deep/" + std::to_string(i) + ".cl", "#include \"" + std::to_string(i + 1) + ".cl\"\n");
  folder.write("deep.toml", "[[post_effect]]\nname = 'deep'\nfile = 'deep/0.cl'\n[[post]]\ntype = 'deep'");
  launch.variables = {{"BATON_KERNEL_DIR", folder / "deep"}};
  expect_refusal("baton render deep.toml --allow-code --size 64x64 --out a.png", 1,
                 "nested more than 200 deep");
}

}  // namespace
}  // namespace baton::test
