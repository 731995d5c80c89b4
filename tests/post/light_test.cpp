#include "post/post_test.hpp"

namespace baton::test {
namespace {

using Light = ColorChainTest;

// Each level of the glow is rounded to halves.
constexpr double bloom_error = 2e-3;

TEST_F(Light, BloomIsThirteenTapsDownAndATentUpAtASizeThatChangesEachFrame) {
  only("bloom", {{"intensity", 1}});
  for (const glm::ivec2 size :
       {glm::ivec2{1, 1}, {275, 71}, {2, 3}, {19, 1081}, {5, 1440}, {33, 1}, {64, 136}}) {
    const Rgb scene = speckles(size);
    EXPECT_TRUE(is_close(apply(scene), reference::bloom(scene, {.intensity = 1}), bloom_error));
  }
}

TEST_F(Light, BloomHasASoftThresholdAndDampsFireflies) {
  Rgb scene = speckles({40, 150}, -3, 2);
  scene.pixels[3020] = {1e6, 5e5, 1e5};
  only("bloom");
  EXPECT_TRUE(is_close(apply(scene), reference::bloom(scene), bloom_error));
  only("bloom", {{"intensity", 0.6}, {"scatter", 0.4}, {"threshold", 2}, {"knee", 0.3}, {"limit", 20}});
  const Rgb bloomed = apply(scene);
  EXPECT_TRUE(is_close(bloomed, reference::bloom(scene, {0.6, 0.4, 2, 0.3, 20}), bloom_error));
  EXPECT_LT(bloomed.pixels[3021].r, 5);

  const Rgb dim = speckles({40, 150}, -3, 0.4);
  EXPECT_TRUE(is_close(apply(dim), dim, 1e-6));
}

TEST_F(Light, BloomKeepsThePicturesEnergy) {
  only("bloom", {{"intensity", 1}});
  const Rgb corner{{64, 512}, [](glm::ivec2 at) { return Color{at.x < 2 && at.y < 3 ? 100.0 : 0.0}; }};
  EXPECT_NEAR(apply(corner).mean().g / corner.mean().g, 1, 2e-3);
}

TEST_F(Light, BloomLooksTheSameAt1080pAnd4K) {
  only("bloom", {{"intensity", 1}});
  const auto lamp = [&](int scale) {
    return apply({glm::ivec2{32, 1080} * scale,
                  [&](glm::ivec2 at) { return Color{at.y / scale / 8 == 60 ? 10.0 : 0.0}; }});
  };
  const Rgb large = lamp(2);
  const Rgb shrunk{{32, 1080}, [&](glm::ivec2 at) { return large.between(glm::dvec2{2 * at} + 0.5); }};
  EXPECT_TRUE(is_close(shrunk, lamp(1), 0.06, 1e-3));
}

TEST_F(Light, LargePictureOf8KBloomsUpToItsFarCorner) {
  constexpr glm::uvec2 size{7680, 4320};
  const render::Texture picture{gl, {.size = size, .format = render::Format::rgba8}};
  std::vector<std::uint32_t> pixels(std::size_t{size.x} * size.y);
  const auto at = [&](unsigned x, unsigned y) -> std::uint32_t& {
    return pixels[std::size_t{y} * size.x + x];
  };
  // Two lamps whose places mirror each other, also in the coarsest level.
  for (unsigned y = 4200; y < size.y; ++y)
    for (unsigned x = 0; x < 200; ++x) at(x, y) = at(size.x - 1 - x, y) = 0x80FFFFFF;
  picture.write(std::as_bytes(std::span{pixels}));
  only("bloom", {{"intensity", 1}});
  engine.frame({.color = picture});
  picture.read(std::as_writable_bytes(std::span{pixels}));

  EXPECT_EQ(at(3840, 100), 0);
  EXPECT_EQ(at(size.x - 1, size.y - 1) >> 24, 0x80);
  EXPECT_THAT(at(300, 4300) & 255, testing::AllOf(testing::Gt(20), testing::Lt(128)));
  for (unsigned x = 0; x < 1000; x += 7)
    ASSERT_NEAR(at(x, 4300) & 255, at(size.x - 1 - x, 4300) & 255, 1) << x;
}

TEST_F(Light, OneNaNOrInfinityLeavesTheRestOfThePictureAlone) {
  only("auto-exposure");
  switch_on("bloom");
  Rgb scene = speckles({50, 140});
  constexpr std::size_t place = 3333;
  scene.pixels[place] = Color{0};
  const Rgb without = apply(scene);
  constexpr double infinity = std::numeric_limits<double>::infinity();
  for (const Color bad :
       {Color{0, std::nan(""), 0}, Color{infinity}, Color{infinity, -infinity, 1}, Color{3e38}}) {
    post.forget_view(0);
    scene.pixels[place] = bad;
    Rgb with = apply(scene);
    with.pixels[place] = without.pixels[place];
    EXPECT_TRUE(is_close(with, without, 0, 0));
  }
}

TEST_F(Light, AutoExposureBringsTheMeanBetweenTwoPercentilesToItsTarget) {
  const auto stops_for = [&](const Rgb& scene) {
    post.forget_view(0);
    return std::log2(apply(scene).mean().r / scene.mean().r);
  };
  only("auto-exposure");
  // Mostly black, as particles at night are.
  Rgb scene = speckles({101, 67}, -6, 9);
  std::fill_n(scene.pixels.begin(), 4000, Color{0});
  EXPECT_NEAR(stops_for(scene), reference::exposure_for(scene), 0.01);
  const Rgb tall{{20, 1100}, [](glm::ivec2 at) { return Color{std::exp2(at.y / 200.0 - 9)}; }};
  EXPECT_NEAR(stops_for(tall), reference::exposure_for(tall), 0.02);

  only("auto-exposure", {{"target", 0.5}, {"low", 0.5}, {"high", 0.6}});
  EXPECT_NEAR(stops_for(scene), reference::exposure_for(scene, 0.5, 0.5, 0.6), 0.03);
  post.set("auto-exposure.min_stops", -1.5);
  EXPECT_NEAR(stops_for(scene), -1.5, 1e-5);
  post.forget_view(0);
  EXPECT_TRUE(is_close(apply(flat({9, 9}, Color{0})), flat({9, 9}, Color{0}), 0, 0));
}

TEST_F(Light, EachViewAdaptsByItselfAndAtTheSpeedAsked) {
  only("auto-exposure", {{"brighten_speed", 2}, {"darken_speed", 10}});
  const render::Texture dim = texture_of(flat({8, 8}, Color{0.18 / 16}));
  const render::Texture bright = texture_of(flat({8, 8}, Color{0.18 * 16}));
  const render::Texture left = texture_of(flat({8, 8}, {}));
  const render::Texture right = texture_of(flat({8, 8}, {}));
  const auto stops_off = [](const render::Texture& shown) {
    return std::log2(colors_of(shown).mean().g / 0.18);
  };

  std::array views{View{.color = dim, .output = left, .id = 1},
                   View{.color = bright, .output = right, .id = 2}};
  engine.finish(views, 0.05);
  EXPECT_NEAR(stops_off(left), 0, 0.015);
  EXPECT_NEAR(stops_off(right), 0, 0.015);

  std::swap(views[0].color, views[1].color);
  for (const double dt : {0.01, 0.04, 0.0}) engine.finish(views, dt);
  EXPECT_NEAR(stops_off(left), 8 * std::exp(-10 * 0.1), 0.015);
  EXPECT_NEAR(stops_off(right), -8 * std::exp(-2 * 0.1), 0.015);

  engine.forget_view(2);
  engine.finish(views, 0);
  EXPECT_NEAR(stops_off(left), 8 * std::exp(-10 * 0.1), 0.015);
  EXPECT_NEAR(stops_off(right), 0, 0.015);
}

TEST_F(Light, SplatsAreBloomedWithTheSceneAndThenCleared) {
  // The second emitter is bright enough to spill.
  const std::string burst = "[[emitter]]\nlifetime = 9\nshape = { type = 'sphere', radius = 1.2 }\n";
  engine.spawn(engine.load(parse_scene(burst + "burst = { count = 3000 }\ncolor = [3, 100, 0.4]\n" + burst +
                                       "burst = { count = 9 }\ncolor = [900, 2, 300]")));
  engine.advance(0.1);
  const Rgb scene = speckles({70, 40});
  const Rgb splatted = apply(scene);
  EXPECT_GT(splatted.mean().g, scene.mean().g + 30);
  EXPECT_GT(std::ranges::max(splatted.pixels, {}, [](Color color) { return color.r; }).r, 900);
  only("bloom");
  EXPECT_TRUE(is_close(apply(scene), reference::bloom(splatted), bloom_error));
  post.set("bloom.enabled", false);
  EXPECT_TRUE(is_close(apply(scene), splatted, 0, 0));
}

TEST_F(Light, FusedEffectsGiveWhatTheyGiveOneAtATime) {
  post.set("exposure.stops", 1.5);
  post.set("lut.space", "srgb");
  const Rgb scene = speckles({77, 150});
  Rgb one_at_a_time = scene;
  for (const Block& effect : post.effects()) {
    only(effect.type);
    const Rgb before = std::exchange(one_at_a_time, apply(one_at_a_time));
    EXPECT_FALSE(is_close(one_at_a_time, before, 1e-4)) << effect.type;
  }
  for (const Block& effect : post.effects()) switch_on(effect.type);
  EXPECT_EQ(post.pass_count(), 1);
  EXPECT_TRUE(is_close(apply(scene), one_at_a_time, 1e-5));
}

}  // namespace
}  // namespace baton::test
