#include "post/post_test.hpp"

namespace baton::test {
namespace {

using render::Format;

class Colors : public ColorChainTest {
 protected:
  Rgb convert(const Rgb& values, Format from, Format to) {
    const render::Texture input = texture_of(values, from);
    const render::Texture output{gl, {.size = values.size, .format = to}};
    engine.frame({.color = input, .output = output});
    return colors_of(output);
  }

  // Every 8-bit value, in a width that is not whole spans.
  const Rgb codes{
      {259, 3}, [](glm::ivec2 at) { return Color{at.x % 256, 255 - at.x % 256, at.x * at.y % 256} / 255.0; }};
  const Rgb scene = speckles({53, 31});
};

constexpr double half_a_code = 0.502 / 255;

// Of a noise that should be triangular in (-1, 1), and independent from one pixel to the next.
void expect_triangular(const Rgb& noise) {
  const auto mean_of = [&](auto value) {
    return Rgb{noise.size, [&](glm::ivec2 at) { return Color(value(at, noise.at(at))); }}.mean().r;
  };
  EXPECT_NEAR(noise.mean().r, 0, 0.01);
  EXPECT_NEAR(mean_of([](auto, Color n) { return n.r * n.r; }), 1 / 6.0, 0.005);
  EXPECT_NEAR(mean_of([](auto, Color n) { return std::abs(n.r) < 0.5; }), 0.75, 0.01);
  EXPECT_EQ(mean_of([](auto, Color n) { return std::abs(n.r) > 1.001 || std::abs(n.r - n.b) > 2e-3; }), 0);
  for (const glm::ivec2 step : {glm::ivec2{1, 0}, {0, 1}})
    EXPECT_NEAR(mean_of([&](glm::ivec2 at, Color n) { return n.r * noise.at(at + step).r; }), 0, 0.006);
}

TEST_F(Colors, ToneCurvesGiveThePublishedValues) {
  const auto toned = [&](Color color) { return apply(flat({1, 1}, color)).pixels.front(); };
  only("tonemap");
  for (const auto& [in, out] : {std::pair{0.04, 0.01}, {0.18, 0.14}, {1, 0.869091}, {4, 0.983256}})
    EXPECT_THAT(toned(Color{in}), IsNear(Color{out}, 2e-6));
  EXPECT_THAT(toned({4, 1, 0.25}), IsNear(Color(0.983256, 0.468299, 0.339560), 2e-6));
  only("tonemap", {{"curve", "aces"}});
  for (const auto& [in, out] : {std::pair{0.04, 0.0097}, {0.18, 0.10559}, {1, 0.61912}, {4, 0.90901}})
    EXPECT_THAT(toned(Color{in}), IsNear(Color{out}, 2e-5));
}

TEST_F(Colors, ToneCurvesFollowTheirDefinitionsAndEndInRange) {
  const Rgb wide = speckles({53, 31}, -14, 10);
  const Rgb wild{
      {4, 1}, [](glm::ivec2 at) { return Color{std::array{-1.0, std::nan(""), 1e38, HUGE_VAL}.at(at.x)}; }};
  const std::map<std::string, Color (*)(Color)> curves{{"pbr-neutral", reference::pbr_neutral},
                                                       {"aces", reference::aces},
                                                       {"agx", reference::agx},
                                                       {"reinhard", [](Color c) { return c / (1.0 + c); }}};
  for (const auto& [name, curve] : curves) {
    only("tonemap", {{"curve", name}});
    EXPECT_TRUE(is_close(apply(wide), wide.mapped(curve), 1e-4, 2e-6)) << name;
    EXPECT_TRUE(
        is_close(apply(wild), {{4, 1}, [](glm::ivec2 at) { return Color{at.x < 2 ? 0.0 : 1.0}; }}, 0, 0.01))
        << name;
  }
}

TEST_F(Colors, ExposureAndVignetteFollowTheirDefinitions) {
  EXPECT_TRUE(is_close(apply(scene), scene, 0, 0));
  only("exposure", {{"stops", -2.3}});
  EXPECT_TRUE(is_close(apply(scene), scene.mapped([](Color c) { return c * std::exp2(-2.3); }), 1e-5, 0));
  only("vignette", {{"intensity", 0.8}, {"radius", 0.4}, {"color", {0.5, 0, 0.1}}});
  EXPECT_TRUE(is_close(apply(scene), reference::vignette(scene, 0.8, 0.4, {0.5, 0, 0.1}), 1e-5));
}

TEST_F(Colors, SrgbIsDecodedAndEncodedOnceWhateverTheTexturesFormat) {
  const Rgb linear = codes.mapped(reference::decoded);
  const Rgb darker = linear.mapped([](Color c) { return reference::encoded(c / 2.0); });
  for (const Format bytes : {Format::rgba8, Format::srgb8_alpha8}) {
    post.set("exposure.enabled", false);
    EXPECT_TRUE(is_close(convert(codes, bytes, Format::rgba32f), linear, 1e-5));
    for (const Format other : {Format::rgba8, Format::srgb8_alpha8, Format::rgba16f, Format::rgba32f}) {
      const Rgb& in = render::format_info(other).plain == Format::rgba8 ? codes : linear;
      post.set("exposure.enabled", false);
      EXPECT_TRUE(is_close(convert(in, other, bytes), codes, 0));
      only("exposure", {{"stops", -1}});
      EXPECT_TRUE(is_close(convert(in, other, bytes), darker, 5e-4, 0.57 / 255));
    }
    const render::Texture in_place = texture_of(codes, bytes);
    engine.frame({.color = in_place});
    EXPECT_TRUE(is_close(colors_of(in_place), darker, 5e-4, 0.57 / 255));
  }
}

TEST_F(Colors, OutputsClipInsteadOfWrappingOrOverflowing) {
  only("exposure", {{"stops", 20}});
  EXPECT_TRUE(is_close(convert(flat({19, 2}, {1, -1, 0}), Format::rgba16f, Format::rgba16f),
                       flat({19, 2}, {65504, -65504, 0}), 0));
  EXPECT_TRUE(is_close(convert(flat({19, 2}, {1, -1, std::nan("")}), Format::rgba32f, Format::rgba8),
                       flat({19, 2}, {1, 0, 0}), 0));
}

TEST_F(Colors, ALutWorksOnEncodedValuesOnlyOnceThePictureIsForADisplay) {
  const auto plain = [](Color c) { return reference::tetrahedral(crossed, 5, c); };
  const auto creative = [&](Color c) { return reference::decoded(plain(reference::encoded(c))); };
  const Rgb toned = scene.mapped(reference::pbr_neutral);
  only("lut");
  EXPECT_TRUE(is_close(apply(scene), scene.mapped(plain), 1e-5));
  EXPECT_TRUE(is_close(convert(codes, Format::rgba8, Format::rgba8), codes.mapped(plain), 0, half_a_code));
  switch_on("tonemap");
  EXPECT_TRUE(is_close(apply(scene), toned.mapped(creative), 1e-4));
  post.set("lut.space", "linear");
  EXPECT_TRUE(is_close(apply(scene), toned.mapped(plain), 1e-4));
  only("lut", {{"space", "srgb"}, {"intensity", 0.25}});
  EXPECT_TRUE(
      is_close(apply(scene), scene.mapped([&](Color c) { return glm::mix(c, creative(c), 0.25); }), 1e-4));
}

TEST_F(Colors, GrainIsTriangularNoiseThatMovesWithTimeAndScalesWithThePicture) {
  const Rgb ramp{{200, 200}, [](glm::ivec2 at) { return Color{0.01, 0.02, 0.03} * (at.x / 4.0 + 1); }};
  only("grain", {{"intensity", 0.3}});
  const Rgb grainy = apply(ramp);
  expect_triangular({ramp.size, [&](glm::ivec2 at) {
                       const double response = 1 - 0.75 * std::min(reference::luminance(ramp.at(at)), 1.0);
                       return (grainy.at(at) / ramp.at(at) - 1.0) / (0.3 * response);
                     }});
  EXPECT_TRUE(is_close(apply(ramp, {.dt = 0.01}), grainy, 0, 0));
  EXPECT_FALSE(is_close(apply(ramp), grainy, 1e-3, 0, 20'000));

  const Rgb at_1080p = apply(flat({9, 1080}, Color{0.2}));
  EXPECT_TRUE(is_close(apply(flat({18, 2160}, Color{0.2})),
                       {{18, 2160}, [&](glm::ivec2 at) { return at_1080p.at(at / 2); }}, 0, 0));
}

TEST_F(Colors, DitherKeepsTheMeanBetweenTwoCodesAndLeavesBlackAndWhite) {
  only("dither");
  const Rgb between = flat({200, 200}, reference::decoded(Color{100.3, 7.5, 200.8} / 255.0));
  expect_triangular(apply(between).mapped(
      [](Color c) { return reference::encoded(c) * 255.0 - Color{100.3, 7.5, 200.8}; }));
  EXPECT_THAT(convert(between, Format::rgba32f, Format::rgba8).mean() * 255.0,
              IsNear(Color(100.3, 7.5, 200.8), 0.02));
  EXPECT_TRUE(is_close(convert(flat({99, 9}, {0, 1, 0}), Format::rgba32f, Format::rgba8),
                       flat({99, 9}, {0, 1, 0}), 0));
}

TEST_F(Colors, AViewportIsAPictureOfItsOwn) {
  only("bloom");
  switch_on("vignette");
  const glm::ivec2 origin{5, 3};
  const Rgb part{{37, 20}, [&](glm::ivec2 at) { return scene.at(at + origin); }};
  const Rgb alone = apply(part);
  const render::Texture picture = texture_of(scene);
  const View view{.color = picture, .viewport = Viewport{origin, part.size}};
  engine.finish({&view, 1}, 0);
  const Rgb expected{scene.size, [&](glm::ivec2 at) {
                       return glm::clamp(at, origin, origin + part.size - 1) == at ? alone.at(at - origin)
                                                                                   : scene.at(at);
                     }};
  EXPECT_TRUE(is_close(colors_of(picture), expected, 1e-6));
}

}  // namespace
}  // namespace baton::test
