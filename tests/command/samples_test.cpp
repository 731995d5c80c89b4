#include <complex>
#include <numbers>

#include "command/window_test.hpp"

namespace baton::test {
namespace {

// The number after the nth `word` in a sample's output.
double number_after(const std::string& out, const std::string& word, int nth = 0) {
  std::size_t at = out.find(word);
  while (nth-- > 0) at = out.find(word, at + 1);
  return std::stod(out.substr(at).substr(word.size()));
}

bool is_orange(glm::vec4 pixel) {
  return pixel.r > pixel.b + 60 && pixel.r > pixel.g;
}

class Samples : public CommandTest {
 protected:
  Samples() { launch.variables = {{"DISPLAY", {}}, {"WAYLAND_DISPLAY", {}}}; }

  std::string shoot(const std::string& name, int frames) {
    std::string out =
        succeed("sample-" + name + " --size 320x180 --out a.png --frames " + std::to_string(frames)).out;
    picture = png("a.png");
    EXPECT_EQ(picture.size, glm::ivec2(320, 180));
    return out;
  }

  Image picture;
};

TEST_F(Samples, KernelEstimatesPi) {
  EXPECT_NEAR(number_after(succeed("sample-kernel").out, "pi"), std::numbers::pi, 0.004);  // five deviations
}

TEST_F(Samples, RippleMovesTheVerticesThatGlDraws) {
  EXPECT_NEAR(number_after(shoot("ripple", 16), "height"), 0.25 * std::cos(1), 1e-3);
  // A flat square would have one shade.
  EXPECT_GT(picture.share([](glm::vec4 pixel) { return pixel.b > 185; }), 0.01);
  EXPECT_GT(picture.share([](glm::vec4 pixel) { return pixel.b > 35 && pixel.b < 110; }), 0.01);
}

TEST_F(Samples, JuliaPaintsTheSetBlack) {
  shoot("julia", 1);
  int inside = 0;
  int wrong = 0;
  for (int y = 0; y < 180; ++y) {
    for (int x = 0; x < 320; ++x) {
      std::complex z{(x - 159.5) * 2.4 / 180, (89.5 - y) * 2.4 / 180};
      for (int step = 0; step < 99 && std::abs(z) < 16; ++step) z = z * z + std::complex{-0.123, 0.745};
      inside += std::abs(z) < 16 ? 1 : 0;
      wrong += (std::abs(z) < 16) == (picture.at({x, y}) == glm::vec4(0, 0, 0, 255)) ? 0 : 1;
    }
  }
  EXPECT_GT(inside, 5000);
  EXPECT_LT(wrong, 10);
}

TEST_F(Samples, NbodyTradesPotentialForKineticEnergy) {
  const std::string out = shoot("nbody", 40);
  const double gained = number_after(out, "kinetic", 1) - number_after(out, "kinetic");
  const double lost = number_after(out, "potential") - number_after(out, "potential", 1);
  EXPECT_GT(gained, 0.005);
  EXPECT_NEAR(gained / lost, 1, 0.01);
  EXPECT_GT(picture.share(is_orange), 0.01);
  EXPECT_GT(picture.share([](glm::vec4 pixel) { return pixel.b > pixel.r + 60; }), 0.01);
}

TEST_F(Samples, FluidCarriesInkAndResistsCompression) {
  const std::string out = shoot("fluid", 60);
  EXPECT_LT(number_after(out, "pressed"), number_after(out, "outflow") / 2);
  float outside_the_spoons_reach = 0;
  for (int x = 0; x < 320; ++x)
    outside_the_spoons_reach =
        std::max(outside_the_spoons_reach, glm::length(glm::vec3{picture.at({x, 25})}));
  EXPECT_GT(outside_the_spoons_reach, 100);
  EXPECT_EQ(picture.at({20, 160}), glm::vec4(0, 0, 0, 255));
}

TEST_F(Samples, CustomForceAndEffectBothAct) {
  // The mean height of Lorenz's attractor is 23.5, and the dust starts at 25.
  EXPECT_NEAR(number_after(shoot("custom", 2), "height"), 23.5, 0.9);
  std::array<double, 3> by_row{};
  for (int y = 0; y < 180; ++y)
    for (int x = 0; x < 320; ++x) by_row.at((179 - y) % 3) += std::pow(picture.at({x, y}).b / 255, 2.2);
  EXPECT_NEAR(by_row[0] / by_row[1], 0.4, 0.06);
  EXPECT_NEAR(by_row[2] / by_row[1], 1, 0.1);
}

TEST_F(Samples, VideoShowsTheProducersBarsUnderAVignette) {
  EXPECT_GE(number_after(shoot("video", 20), "shown"), 1);
  const auto channels_at = [&](int x) {
    return glm::ivec3{glm::greaterThan(picture.at({x, 80}), glm::vec4{120})};
  };
  EXPECT_EQ(channels_at(114), glm::ivec3(0, 1, 1));
  EXPECT_EQ(channels_at(160), glm::ivec3(0, 1, 0));
  EXPECT_EQ(channels_at(206), glm::ivec3(1, 0, 1));
  EXPECT_LT(picture.at({2, 2}).g, picture.at({40, 80}).g / 1.5);
}

TEST_F(Samples, OwnTestPassesOnTheRoutesThatWork) {
  launch.variables.insert({{"BATON_REQUIRE_ROUTES", {}},
                           {"GTEST_FILTER", {}},
                           {"GTEST_TOTAL_SHARDS", {}},
                           {"GTEST_SHARD_INDEX", {}}});
  EXPECT_THAT(succeed("sample-own-test").out,
              HasSubstr("OK ] Routes/Lift.ReachesTheBufferThatGlDrawsFrom/copy"));
}

TEST_F(Samples, EmbedShowsSparksInALitSceneAndBehindItsPillars) {
  EXPECT_EQ(succeed("embed --frames 75 --out a.png").out, "score 0\n");
  picture = png("a.png");
  ASSERT_EQ(picture.size, glm::ivec2(960, 540));
  const auto sparks_in = [&](glm::ivec2 corner) {
    int count = 0;
    for (int i = 0; i < 400; ++i) count += is_orange(picture.at(corner + glm::ivec2{i % 20, i / 20})) ? 1 : 0;
    return count;
  };
  EXPECT_GT(sparks_in({330, 240}), 50);
  EXPECT_EQ(sparks_in({330, 275}), 0);
  EXPECT_GT(picture.at({520, 310}).b, 1.5 * picture.at({800, 280}).b);  // under the lamp, and far from it
  EXPECT_GT(picture.at({800, 280}).b, 20);
}

TEST_F(Samples, GalleryRendersTheManualsPictures) {
  launch.folder = std::filesystem::current_path();
  ASSERT_EQ(Process({sibling("sample-gallery"), folder.path()}, launch).wait().status, 0);
  int compared = 0;
  for (const auto& file : std::filesystem::directory_iterator{"docs/images/post"}) {
    const Image shown = Image::png(file.path());
    const Image made = Image::png(folder.path() / file.path().filename());
    ASSERT_EQ(made.size, shown.size) << file.path();
    double difference = 0;
    for (std::size_t i = 0; i < shown.pixels.size(); ++i)
      difference += glm::distance(made.pixels[i], shown.pixels[i]);
    EXPECT_LT(difference / static_cast<double>(shown.pixels.size()), 3) << file.path();
    ++compared;
  }
  EXPECT_EQ(compared, 16);
}

TEST_F(Samples, RefuseWrongFlagsAndSayWhenThereIsNoDisplay) {
  launch.variables["XDG_RUNTIME_DIR"] = folder.path();
  for (const std::string name : {"embed", "sample-julia"}) {
    for (const char* flags : {" --frames x", " --frames=-1", " --frames", " --size 5", " more"})
      EXPECT_EQ(run(name + flags).status, 2) << name << flags;
    EXPECT_EQ(run(name).status, 1) << name;
  }
}

TEST(ReadmeExample, IsTheMinimalSample) {
  const std::string sample = read_file("samples/minimal/main.cpp");
  EXPECT_LT(std::ranges::count(sample, '\n'), 20);
  EXPECT_THAT(read_file("README.md"), HasSubstr("```cpp\n" + sample + "```"));
}

using SamplesInAWindow = WindowTest;

TEST_F(SamplesInAWindow, MinimalAndEmbedShowSparksUntilTheyAreClosed) {
  folder.write("sparks.toml", read_file("samples/minimal/sparks.toml"));
  for (const auto& [name, title] : {std::pair{"sample-minimal", "Sparks"}, {"embed", "Embers"}}) {
    open(name, title);
    await("sparks", [&] { return desktop.capture().share(is_orange) > 0.001; });
    desktop.close_window();
    EXPECT_EQ(program->wait().status, 0) << name;
  }
}

TEST_F(SamplesInAWindow, FluidFollowsTheMouse) {
  open("sample-fluid --size 320x180", "sample-fluid");
  desktop.move_pointer({20, 150});
  desktop.button(1, true);
  int wiggle = 0;
  await("ink under the pointer", [&] {
    desktop.move_pointer({20 + ++wiggle % 2, 150});
    const Image shown = desktop.capture();
    return glm::length(glm::vec3{shown.at({20, 150})}) > 200 && glm::vec3{shown.at({20, 60})} == glm::vec3{0};
  });
  desktop.resize({200, 200});
  await("the resized picture", [&] { return glm::length(glm::vec3{desktop.capture().at({13, 166})}) > 100; });
  desktop.type("\x1b");
  EXPECT_EQ(program->wait().status, 0);
}

}  // namespace
}  // namespace baton::test
