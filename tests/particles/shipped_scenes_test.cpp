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

INSTANTIATE_TEST_SUITE_P(, ShippedScene, testing::ValuesIn(shipped_scenes()),
                         [](const auto& scene) { return scene.param; });

}  // namespace
}  // namespace baton::test
