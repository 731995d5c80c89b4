#include "post/post_test.hpp"

namespace baton::test {
namespace {

using Filters = FilterChainTest;

// A bright disc and a slanted edge. With many `samples` a side, each pixel is its true coverage.
Rgb shapes(int samples) {
  return {{90, 60}, [&](glm::ivec2 at) {
            Color sum{0};
            for (int i = 0; i < samples * samples; ++i) {
              const glm::dvec2 p =
                  glm::dvec2{at} + (glm::dvec2{i % samples, i / samples} + 0.5) / double(samples);
              const bool is_lit = p.y < 8 + 0.13 * p.x || glm::distance(p, {50.3, 38.6}) < 15;
              sum += is_lit ? Color{0.9, 0.8, 0.5} : Color{0.1, 0.1, 0.2};
            }
            return sum / double(samples * samples);
          }};
}

double squared_error(const Rgb& a, const Rgb& b) {
  return Rgb{a.size, [&](glm::ivec2 at) { return glm::pow(a.at(at) - b.at(at), Color{2}); }}.mean().g;
}

TEST_F(Filters, GradeFollowsItsDefinitionAndIsNeutralByDefault) {
  const Rgb scene = speckles({53, 31});
  only("grade");
  EXPECT_TRUE(is_close(apply(scene), scene, 1e-4));
  const glm::vec3 lift{0.1, 0, -0.02};
  const glm::vec3 gamma{1, 0.8, 0.5};
  const glm::vec3 gain{0.9, 1.1, 2};
  only("grade", {{"temperature", 0.6},
                 {"tint", -0.2},
                 {"contrast", 1.3},
                 {"saturation", 0.7},
                 {"lift", lift},
                 {"gamma", gamma},
                 {"gain", gain}});
  const Rgb graded = scene.mapped([&](Color c) {
    const Color balance = glm::exp2(Color{0.3, 0.1, -0.3});
    c = 0.18 * glm::pow(c * balance / reference::luminance(balance) / 0.18, Color{1.3});
    c = glm::mix(Color{reference::luminance(c)}, c, 0.7);
    c = Color{gain} * (c + Color{lift} * glm::max(1.0 - c, 0.0));
    return glm::pow(glm::max(c, 0.0), 1.0 / Color{gamma});
  });
  EXPECT_TRUE(is_close(apply(scene), graded, 1e-4));
}

TEST_F(Filters, BlurIsAGaussianOfAnyRadius) {
  const Rgb tile = shapes(1);
  const Rgb scene{{331, 23}, [&](glm::ivec2 at) { return tile.at({at.x % 90, 2 * at.y}); }};
  for (const double sigma : {0.4, 2.0, 5.9, 6.1, 10.0, 33.0, 2000.0}) {
    only("blur", {{"radius", sigma * 1080 / scene.size.y}});
    // A wide blur is made on a smaller copy, whose outermost half texel is flat.
    const Rgb blurred = apply(scene);
    const Rgb exact = reference::gaussian(scene, sigma);
    EXPECT_TRUE(is_close(blurred, exact, 0, sigma < 6 ? 5e-4 : 0.02)) << sigma;
    EXPECT_TRUE(is_close(inner(blurred, 6), inner(exact, 6), 0, 0.005)) << sigma;
  }
  only("blur", {{"radius", 0}});
  EXPECT_TRUE(is_close(apply(scene), scene, 1e-6));
}

TEST_F(Filters, BlurLooksTheSameAt1080pAnd4K) {
  only("blur", {{"radius", 5}});
  const auto bars = [&](int scale) {
    return apply({glm::ivec2{3, 1080} * scale,
                  [&](glm::ivec2 at) { return Color{at.y / scale / 20 % 2 == 0 ? 1.0 : 0.0}; }});
  };
  const Rgb large = bars(2);
  EXPECT_TRUE(is_close({{3, 1080}, [&](glm::ivec2 at) { return large.between(glm::dvec2{2 * at} + 0.5); }},
                       bars(1), 0, 0.01));
}

TEST_F(Filters, FxaaFollowsItsDefinitionAndComesCloserToTheTrueCoverage) {
  only("fxaa", {{"threshold", 0.1}, {"subpixel", 0.5}});
  const Rgb jagged = shapes(1);
  EXPECT_TRUE(is_close(apply(jagged), reference::fxaa(jagged, 0.1, 0.5), 1e-4));
  const Rgb noise = speckles({35, 20}, -5, 0);
  EXPECT_TRUE(is_close(apply(noise), reference::fxaa(noise, 0.1, 0.5), 1e-4));
  EXPECT_LT(squared_error(apply(jagged), shapes(8)), 0.4 * squared_error(jagged, shapes(8)));
}

TEST_F(Filters, SharpenIsAnUnsharpMaskWithNoHalo) {
  const Rgb scene = shapes(4);
  only("sharpen", {{"intensity", 0.3}});
  const Rgb expected{scene.size, [&](glm::ivec2 at) {
                       Color sharp = scene.at(at);
                       Color lowest = sharp;
                       Color highest = sharp;
                       for (const glm::ivec2 side : {glm::ivec2{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
                         sharp += 0.3 * (scene.at(at) - scene.at(at + side));
                         lowest = glm::min(lowest, scene.at(at + side));
                         highest = glm::max(highest, scene.at(at + side));
                       }
                       return glm::clamp(sharp, lowest, highest);
                     }};
  EXPECT_FALSE(is_close(scene, expected, 0.05));
  EXPECT_TRUE(is_close(apply(scene), expected, 1e-5));
}

TEST_F(Filters, ChromaticAberrationMagnifiesRedAndShrinksBlue) {
  const Rgb scene = speckles({53, 31}, -2, 0);
  only("chromatic-aberration", {{"intensity", 0.08}});
  const glm::dvec2 centre = glm::dvec2{scene.size - 1} / 2.0;
  const Rgb expected{scene.size, [&](glm::ivec2 at) {
                       const auto zoomed = [&](double by) {
                         return scene.between(centre + (glm::dvec2{at} - centre) * by);
                       };
                       return Color{(2 * zoomed(0.92).r + zoomed(0.96).r) / 3,
                                    (zoomed(0.96).g + 2 * zoomed(1).g + zoomed(1.04).g) / 4,
                                    (zoomed(1.04).b + 2 * zoomed(1.08).b) / 3};
                     }};
  EXPECT_TRUE(is_close(apply(scene), expected, 1e-4));
}

TEST_F(Filters, AllLeaveAFlatPictureFlatAtAnySizeAndSpreadNoNaN) {
  for (const Block& effect : post.effects()) switch_on(effect.type);
  for (const glm::ivec2 size : {glm::ivec2{1, 1}, {1, 37}, {1031, 1}, {17, 5}}) {
    const Rgb scene = flat(size, {0.25, 2, 30});
    EXPECT_TRUE(is_close(apply(scene), scene, 1e-4));
  }
  Rgb scene = speckles({20, 20});
  scene.pixels[210] = {std::nan(""), HUGE_VAL, 1};
  for (const bool is_blurred : {true, false}) {
    post.set("blur.enabled", is_blurred);
    EXPECT_TRUE(std::isfinite(reference::luminance(apply(scene).mean())));
  }
}

}  // namespace
}  // namespace baton::test
