#include <numbers>

#include "particles/engine_test.hpp"

namespace baton::test {
namespace {

using V = glm::vec3;

class Modifiers : public EngineTest {
 protected:
  const std::string single = "burst = [{ count = 1 }]\nlifetime = 100\n";
};

TEST_F(Modifiers, ATurnCarriesBirthsRoundAnAxisOfTheInstance) {
  // The instance's y axis is the world's z, and its z is the world's -y.
  play(
      "rate = 40\nlifetime = 9\nposition = [3, 0, 0]\nvelocity = [1, 0, 0]\n"
      "initializer = [{ type = 'turn', position = [1, 0, 0], angle = 30, rate = -100 }]",
      {V{0, 0, 5}, glm::angleAxis(std::numbers::pi_v<float> / 2, V{1, 0, 0})});
  const Particles all = after(2);
  ASSERT_EQ(all.size(), 80);
  for (const ParticleState& particle : all) {
    const float angle = glm::radians(30 - 100 * (2 - particle.age));
    const V outward{std::cos(angle), std::sin(angle), 0};
    EXPECT_THAT(particle.position, IsNear(V{1, 0, 5} + outward * (2 + particle.age), 2e-3f));
  }
}

TEST_F(Modifiers, ASwirlIsACircularOrbitInItsVortex) {
  play(single +
       "position = [3, 0, 0]\ninitializer = [{ type = 'swirl', speed = 4, radius = 4 }]\n"
       "force = [{ type = 'vortex', strength = 0, pull = 2, radius = 4 }]");
  EXPECT_THAT(particles().at(0).velocity, IsNear(V{0, 0, -2.4}, 1e-4f));
  EXPECT_THAT(after(std::numbers::pi * 3 / 2.4).at(0).position, IsNear(V{-3, 0, 0}, 2e-3f));
}

TEST_F(Modifiers, ASpringSwingsAboutItsSphere) {
  play(
      single +
      "position = [1, 3, 0]\nforce = [{ type = 'spring', position = [1, 0, 0], stiffness = 4, radius = 2 }]");
  EXPECT_THAT(after(2).at(0).position, IsNear(V{1, 2 + std::cos(4.0), 0}, 1e-3f));
}

TEST_F(Modifiers, AWarpMovesBirthsByItsDistanceAndEachOctaveByHalf) {
  play(
      "burst = [{ count = 20_000 }]\nshape = { type = 'box', size = [90, 90, 90] }\n"
      "initializer = [{ type = 'warp', distance = 0 }]");
  std::vector<V> before = positions(particles());
  engine().set(effect, "e.warp.distance", 0.5);
  for (const int octaves : {1, 2}) {
    engine().set(effect, "e.warp.octaves", octaves);
    engine().advance(0.1);
    engine().seek(0);
    const std::vector<V> moved = positions(particles());
    double squares = 0;
    for (std::size_t i = 0; i < moved.size(); ++i)
      squares += std::pow(glm::distance(moved[i], before.at(i)), 2);
    EXPECT_NEAR(std::sqrt(squares / 20'000) * octaves, 0.5, 0.03);
    before = moved;
  }
}

TEST_F(Modifiers, AShadeFromNoiseVariesSmoothlyAndIsKeptForLife) {
  play(
      "burst = [{ count = 9000 }]\nlifetime = 9\nposition = [32, 2.5, 0]\nvelocity = [0, 30, 0]\n"
      "shape = { type = 'box', size = [64, 0, 0] }\npalette = [[0, 1, 0], [1, 1, 0]]\n"
      "initializer = [{ type = 'shade-by-noise', size = 30 }]");
  const Pixels first = shoot();
  engine().advance(1);
  const Pixels later = shoot();
  std::vector<float> shades;
  for (unsigned x = 0; x < size.x; ++x) {
    EXPECT_THAT(later.at(x, 32), IsNear(first.at(x, 2), 0.01f));
    shades.push_back(first.at(x, 2).x / first.at(x, 2).y);
    EXPECT_NEAR(shades[x], shades[std::max(x, 1u) - 1], 0.2);
  }
  EXPECT_GT(std::ranges::max(shades) - std::ranges::min(shades), 0.35);
}

TEST_F(Modifiers, CoverageGivesASplatTheLightOfASquareAtAnyDistance) {
  play(single + "position = [1, 1, -8]\nsize = 0.5\nappearance = [{ type = 'coverage' }]");
  EXPECT_NEAR(shoot().sum().x, 0.25, 1e-3);
  for (const float back : {0.0f, 8.0f}) {
    const double pixels_a_metre = 32 / (8 + back);
    EXPECT_NEAR(shoot({0, SceneCamera{{0, 0, back}, {0, 0, -8}, 90}.for_size(size)}).sum().x,
                std::pow(0.5 * pixels_a_metre, 2), 1e-3);
  }
  EXPECT_TRUE(fails_with(
      ErrorCode::malformed_file, [&] { play("draw = 'sprite'\nappearance = [{ type = 'coverage' }]"); },
      "scene:4", "splat"));
}

TEST_F(Modifiers, ColourFollowsSpeedDistanceAndPosition) {
  play(single + R"(position = [3, 4, 0]
    velocity = [0, 0, 2]
    appearance = [
      { type = 'color-by-speed', from = 1, to = 5, color = [[0, 1, 1], [8, 1, 1]] },
      { type = 'color-by-distance', position = [3, 1, 4], from = 6, to = 2, color = [[1, 0, 1], [1, 12, 1]] },
      { type = 'color-by-position', axis = [2, 0, 0], to = 4, color = [[1, 1, 0], [1, 1, 8]] }])",
       V{20, 20, 0});
  EXPECT_THAT(shoot().sum(), IsNear(V{2, 3, 6}, 1e-3));
  engine().set(effect, "e.color-by-speed.to", 1);
  engine().advance(0);
  EXPECT_NEAR(shoot().sum().x, 8, 1e-3);
}

TEST_F(Modifiers, AFlickerIsASineWaveAboutTheColour) {
  play(single + "position = [5, 5, 0]\nappearance = [{ type = 'flicker', rate = 5, depth = 0.5 }]");
  std::array<double, 3> quarters{};
  for (double& excess : quarters) excess = shoot({0.05, flat_camera()}).sum().x - 1;
  EXPECT_NEAR(std::hypot(quarters[0], quarters[1]), 0.5, 1e-3);
  EXPECT_NEAR(quarters[2], -quarters[0], 1e-3);
}

}  // namespace
}  // namespace baton::test
