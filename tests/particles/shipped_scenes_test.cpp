#include "particles/engine_test.hpp"

namespace baton::test {
namespace {

std::vector<std::string> shipped_scenes() {
  std::vector<std::string> names;
  std::error_code missing;  // leaves the suite without cases, which fails
  for (const auto& entry : std::filesystem::directory_iterator{"assets/scenes", missing})
    names.push_back(entry.path().stem().string());
  std::ranges::sort(names);
  return names;
}

class ShippedScene : public EngineTest, public testing::WithParamInterface<std::string> {};

TEST_P(ShippedScene, LoadsWithNoCodeOfItsOwnAndEveryEmitterPlays) {
  const Scene scene = read_scene("assets/scenes/" + GetParam() + ".toml");
  effect = engine().load(with_density(scene, 20'000 / std::max(splat_population(scene), 20'000.0)));
  engine().spawn(effect);
  const Frame frame{4.0 / 60, scene.camera.for_size(size)};
  for (int count = 0; count < 40; ++count) shoot(frame);

  for (std::size_t i = 0; i < scene.emitters.size(); ++i) {
    EXPECT_GT(counts(i).born, 0) << scene.emitters[i].name;
    EXPECT_EQ(counts(i).dropped, 0) << scene.emitters[i].name;
  }
  const auto brightness = [](glm::vec4 pixel) { return std::max({pixel.x, pixel.y, pixel.z}); };
  std::vector<glm::vec4> pixels = shoot(frame).values;
  std::ranges::sort(pixels, {}, brightness);
  EXPECT_GT(brightness(pixels[pixels.size() * 99 / 100]), 0.05) << "too dark";
  EXPECT_LT(brightness(pixels[pixels.size() / 2]), 0.5) << "washed out";
}

class Manual : public EngineTest {
 protected:
  // Plays each of a page's scenes for two seconds, and gives their last emitters' live counts.
  std::vector<std::uint64_t> play_examples(const std::filesystem::path& page) {
    constexpr std::string_view fence = "```toml\n";
    const std::string text = read_file(page);
    std::vector<std::uint64_t> live;
    for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
      at += fence.size();
      const Scene scene = parse_scene(text.substr(at, text.find("```", at) - at), page);
      engine().unload(std::exchange(effect, engine().load(scene)));
      engine().spawn(effect);
      engine().advance(2);
      live.push_back(counts(scene.emitters.size() - 1).live);
    }
    return live;
  }
};

TEST_F(Manual, ItsExamplesDoWhatTheySay) {
  const auto about = [](int count) {
    return testing::AllOf(testing::Gt(count * 94 / 100), testing::Lt(count * 106 / 100));
  };
  restart({.allow_code = true});
  EXPECT_THAT(play_examples("docs/particles.md"),
              testing::ElementsAre(about(30'000), 100, about(500 * 8 * 3 / 10)));
  EXPECT_THAT(play_examples("docs/extending.md"), testing::ElementsAre(about(100 * 2 / 4)));
}

INSTANTIATE_TEST_SUITE_P(, ShippedScene, testing::ValuesIn(shipped_scenes()),
                         [](const auto& scene) { return scene.param; });

}  // namespace
}  // namespace baton::test
