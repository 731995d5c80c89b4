#include <numbers>

#include "particles/engine_test.hpp"

namespace baton::test {
namespace {

using Emission = EngineTest;
using testing::Each;
using testing::Field;

TEST_F(Emission, CountsBirthsAndDeathsExactlyAtAnyInstant) {
  play("rate = 250_000\nlifetime = 0.5\nburst = [{ time = 0.1, count = 700 }, { time = 0, count = 5000 }]");
  EXPECT_EQ(particles().size(), 5000);
  EXPECT_EQ(after(0.1).size(), 25'000 + 5700);
  EXPECT_EQ(after(0.3125).size(), 103'125 + 5700);
  EXPECT_EQ(after(0.0875).size(), 125'000 + 700);
  EXPECT_EQ(after(1.5).size(), 125'000);
  const EmitterStatistics total = counts();
  EXPECT_EQ(total.live, 125'000);
  EXPECT_EQ(total.born, 505'700);
  EXPECT_EQ(total.dropped, 0);
}

TEST_F(Emission, SpacesBirthsEvenlyWithinAStep) {
  play("rate = 1000\nlifetime = 2");
  const Particles all = after(0.25);
  ASSERT_EQ(all.size(), 250);
  for (std::size_t i = 0; i < all.size(); ++i)
    EXPECT_NEAR(all[i].age, 0.25 - (static_cast<double>(i) + 0.5) / 1000, 1e-5);
}

TEST_F(Emission, DrawsLifetimesUniformly) {
  play("burst = [{ count = 40_000 }]\nlifetime = [1, 3]");
  EXPECT_EQ(after(0.99).size(), 40'000);
  EXPECT_NEAR(static_cast<double>(after(0.51).size()), 30'000, 400);
  EXPECT_NEAR(static_cast<double>(after(1).size()), 10'000, 400);
  EXPECT_EQ(after(0.51).size(), 0);
}

TEST_F(Emission, AFullPoolDropsAndCountsButNeverOverwrites) {
  const Instance instance = play("rate = 600\ncapacity = 100\nlifetime = 1");
  const Particles first = after(0.9);
  ASSERT_EQ(first.size(), 100);
  EXPECT_NEAR(first.back().age, 0.9 - 99.5 / 600, 1e-4);
  EXPECT_EQ(counts().dropped, 540 - 100);
  engine().emit(instance, "e", 1'000'000);
  EXPECT_EQ(after(0.05).size(), 100);
  EXPECT_EQ(counts().dropped, 1'000'570 - 100);
  engine().advance(0.5);
  EXPECT_THAT(particles(), Each(Field(&ParticleState::age, testing::Lt(0.46))));
}

TEST_F(Emission, DelaysEndsAndLoops) {
  play("rate = 100\nburst = [{ time = 0.1, count = 7 }]\ndelay = 0.5\nduration = 0.2\nlifetime = 9");
  EXPECT_EQ(after(0.5).size(), 0);
  EXPECT_EQ(after(2).size(), 27);
  play("burst = [{ time = 0.1, count = 7 }]\nduration = 0.25\nloop = true\nlifetime = 1");
  EXPECT_EQ(after(0.7).size(), 21);
  EXPECT_EQ(after(5).size(), 28);
  EXPECT_EQ(counts().dropped, 0);
}

TEST_F(Emission, PrewarmsOneInstanceAndLeavesTheOthers) {
  play("rate = 100\nlifetime = 9\nprewarm = 1.5\nvelocity = [1, 0, 0]");
  EXPECT_EQ(particles().size(), 150);
  engine().advance(0.11);
  const Instance second = engine().spawn(effect);
  const Particles all = after(0);
  EXPECT_EQ(std::ranges::count(all, second, &ParticleState::instance), 150);
  EXPECT_EQ(all.size(), 150 + 161);
  for (const ParticleState& particle : all) EXPECT_NEAR(particle.position.x, particle.age, 1e-4);
}

TEST_F(Emission, EmitsOnRequestAtAnyMoment) {
  const Instance instance = play("lifetime = 1");
  engine().advance(0.205);
  engine().emit(instance, "e", 30);
  const Particles all = after(0.003);
  ASSERT_EQ(all.size(), 30);
  EXPECT_NEAR(all.front().age, 0.003, 2e-5);
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, [&] { engine().emit(instance, "f", 1); }, "\"e\""));
}

TEST_F(Emission, LeavesAnEvenTrailAtAnyFrameRateAndNoneOnATeleport) {
  for (const char* drive : {"rate = 2000", "rate_over_distance = 20\ncapacity = 9000"}) {
    for (const double fps : {23.0, 144.0}) {
      const Instance instance = play(std::string{drive} + "\nlifetime = 9");
      for (int frame = 1; frame <= fps; ++frame) {
        engine().move(instance, glm::vec3{100 * frame / fps, 0, 0});
        engine().advance(1 / fps);
      }
      const Particles trail = particles();
      ASSERT_EQ(trail.size(), 2000);
      for (std::size_t i = 0; i < trail.size(); ++i)
        ASSERT_NEAR(trail[i].position.x, (static_cast<double>(i) + 0.5) / 20, 3e-3);

      engine().teleport(instance, glm::vec3{500, 0, 0});
      for (const ParticleState& particle : after(0.1))
        ASSERT_TRUE(particle.position.x < 100.01 || particle.position.x == 500);
    }
  }
}

TEST_F(Emission, InheritsAShareOfTheEmittersVelocity) {
  const Instance instance = play("rate = 100\ninherit_velocity = 0.5\nvelocity = [0, 1, 0]");
  engine().move(instance, glm::vec3{2, 0, 0});
  const Particles all = after(0.25);
  EXPECT_EQ(all.size(), 25);
  EXPECT_THAT(all, Each(Field(&ParticleState::velocity, IsNear(glm::vec3{4, 1, 0}, 1e-4f))));
}

TEST_F(Emission, LocalParticlesFollowTheInstanceAndWorldOnesStay) {
  const Transform turned{{10, 0, 0}, glm::angleAxis(std::numbers::pi_v<float> / 2, glm::vec3{0, 0, 1}), 2};
  const std::string keys =
      "burst = [{ count = 1 }]\nlifetime = 9\nposition = [1, 0, 0]\nvelocity = [1, 0, 0]\nspace = ";
  Instance instance = play(keys + "'world'", turned);
  engine().move(instance, glm::vec3{0, 0, 5});
  EXPECT_THAT(after(1).at(0).position, IsNear(glm::vec3{10, 4, 0}, 1e-4f));
  instance = play(keys + "'local'");
  engine().move(instance, turned);
  EXPECT_THAT(after(1).at(0).position, IsNear(glm::vec3{10, 4, 0}, 1e-4f));
}

class Shapes : public EngineTest {
 protected:
  Particles births(const std::string& shape) {
    play("burst = [{ count = 50_000 }]\nspeed = 1\nshape = " + shape);
    return particles();
  }

  // Kolmogorov and Smirnov's test, at a level of 1 in 10,000, that `measure` is uniform from 0 to 1.
  template <class Measure>
  static testing::AssertionResult is_uniform(const Particles& all, Measure measure) {
    std::vector<double> values;
    for (const ParticleState& particle : all) values.push_back(measure(particle.position, particle.velocity));
    std::ranges::sort(values);
    const auto count = static_cast<double>(values.size());
    double worst = 0;
    for (std::size_t i = 0; i < values.size(); ++i)
      worst = std::max(worst, std::abs(values[i] - static_cast<double>(i) / count));
    if (count > 1000 && worst < 2.23 / std::sqrt(count)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "off by " << worst << " over " << count;
  }

  static double turn(glm::vec3 v) { return std::atan2(v.z, v.x) / (2 * std::numbers::pi) + 0.5; }
  static double below_normal(double deviations) { return std::erfc(-deviations / std::numbers::sqrt2) / 2; }
  static double from_axis(glm::vec3 v) { return std::hypot(v.x, v.z); }
};

using V = glm::vec3;

TEST_F(Shapes, APointSendsParticlesEveryWayAlike) {
  const Particles all = births("{ type = 'point' }");
  EXPECT_TRUE(is_uniform(all, [](V, V v) { return v.x / 2 + 0.5; }));
  EXPECT_TRUE(is_uniform(all, [](V, V v) { return turn(v); }));
  EXPECT_THAT(positions(all), Each(V{0}));
}

TEST_F(Shapes, ASphereIsEvenInVolumeOrOnItsSurface) {
  Particles all = births("{ type = 'sphere', radius = 2 }");
  EXPECT_TRUE(is_uniform(all, [](V p, V) { return std::pow(glm::length(p) / 2, 3); }));
  EXPECT_TRUE(is_uniform(all, [](V p, V) { return turn(p); }));
  all = births("{ type = 'sphere', radius = 2, surface = true }");
  EXPECT_TRUE(is_uniform(all, [](V p, V) { return p.z / 4 + 0.5; }));
  for (const ParticleState& particle : all)
    ASSERT_THAT(particle.position, IsNear(particle.velocity * 2.0f, 1e-4f));
}

TEST_F(Shapes, ABoxIsEvenInVolumeOrOnItsFaces) {
  Particles all = births("{ type = 'box', size = [1, 2, 4] }");
  for (int axis = 0; axis < 3; ++axis)
    EXPECT_TRUE(is_uniform(all, [&](V p, V) { return p[axis] / V{1, 2, 4}[axis] + 0.5; }));
  all = births("{ type = 'box', size = [1, 2, 4], surface = true }");
  const auto share_on = [&](V face, V normal) {
    const auto is_on = [&](const ParticleState& p) {
      return p.position * glm::abs(normal) == face && p.velocity == normal;
    };
    return static_cast<double>(std::ranges::count_if(all, is_on)) / 50'000;
  };
  EXPECT_NEAR(share_on({0.5, 0, 0}, {1, 0, 0}), 8 / 28.0, 0.009);
  EXPECT_NEAR(share_on({0, 0, -2}, {0, 0, -1}), 2 / 28.0, 0.005);
}

TEST_F(Shapes, AConeFillsItsBaseAndItsSolidAngle) {
  const Particles all = births("{ type = 'cone', angle = 60, radius = 3 }");
  EXPECT_TRUE(is_uniform(all, [](V, V v) { return (1 - v.y) / 0.5; }));
  EXPECT_TRUE(is_uniform(all, [](V p, V) { return std::pow(from_axis(p) / 3, 2); }));
  EXPECT_TRUE(is_uniform(all, [](V, V v) { return turn(v); }));
}

TEST_F(Shapes, ARingIsEvenInArea) {
  const Particles all = births("{ type = 'ring', radius = 2, width = 2, height = 1 }");
  EXPECT_TRUE(is_uniform(all, [](V p, V) { return (std::pow(from_axis(p), 2) - 1) / 8; }));
  EXPECT_TRUE(is_uniform(all, [](V p, V) { return turn(p); }));
  EXPECT_TRUE(is_uniform(all, [](V p, V) { return p.y + 0.5; }));
}

TEST_F(Shapes, ACloudIsNormalAlongEachAxis) {
  const Particles all = births("{ type = 'cloud', size = [1, 2, 4] }");
  for (int axis = 0; axis < 3; ++axis)
    EXPECT_TRUE(is_uniform(all, [&](V p, V) { return below_normal(p[axis] / V{1, 2, 4}[axis]); }));
  EXPECT_TRUE(is_uniform(all, [](V, V v) { return v.z / 2 + 0.5; }));
}

TEST_F(Shapes, ASpiralIsAnExponentialDiscWithLogarithmicArms) {
  const Particles all =
      births("{ type = 'spiral', radius = 2, arms = 3, pitch = 45, spread = 9, height = 0.5 }");
  EXPECT_TRUE(is_uniform(all, [](V p, V) { return (1 + from_axis(p) / 2) * std::exp(-from_axis(p) / 2); }));
  EXPECT_TRUE(is_uniform(all, [](V p, V) { return below_normal(p.y / 0.5); }));
  EXPECT_TRUE(is_uniform(all, [](V p, V) {
    return below_normal(std::remainder(glm::degrees(std::atan2(p.z, p.x) - std::log(from_axis(p) / 2)), 120) /
                        9);
  }));
}

TEST_F(Shapes, AMeshIsEvenOverTrianglesOfDifferentSizes) {
  files["square.obj"] =
      "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 0.1 0.2 0\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n";
  const Particles all = births("{ type = 'mesh', file = 'square.obj', scale = 2 }");
  EXPECT_TRUE(is_uniform(all, [](V p, V) { return p.x / 2; }));
  EXPECT_TRUE(is_uniform(all, [](V p, V) { return p.y / 2; }));
  EXPECT_THAT(all, Each(Field(&ParticleState::velocity, IsNear(V{0, 0, 1}, 1e-5f))));
}

}  // namespace
}  // namespace baton::test
