#include "particles/engine_test.hpp"

// What one change, spawn or load must leave alone.
namespace baton::test {
namespace {

using Changes = EngineTest;

TEST_F(Changes, OfLifetimeLeaveTheParticlesAlreadyBornTheirs) {
  for (const double next : {0.3, 2.0}) {
    play("rate = 600\nduration = 2\ncapacity = 2000\nlifetime = 1\nreport = 'death'");
    std::size_t deaths = 0;
    const auto run = [&](int frames) {
      for (int frame = 0; frame < frames; ++frame) {
        engine().advance(1.0 / 60);
        deaths += engine().events().size();
        engine().wait_for_reports();
        deaths += engine().events().size();
      }
    };
    run(70);
    engine().set(effect, "e.lifetime", 5);
    engine().set(effect, "e.lifetime", next);
    run(12);
    const Particles alive = particles();
    ASSERT_EQ(alive.size(), 600);
    EXPECT_EQ(counts().live, 600);
    for (const ParticleState& particle : alive)
      EXPECT_NEAR(particle.lifetime, particle.age > 0.2 ? 1 : next, 1e-4);
    run(170);
    EXPECT_EQ(deaths, 1200);
  }
}

TEST_F(Changes, OfLifetimeHoldForAllOfALaterInstance) {
  const Instance first = play("rate = 100\nprewarm = 0.5\ncapacity = 500\nlifetime = 1");
  engine().set(effect, "e.lifetime", 3);
  engine().spawn(effect);
  const Particles all = after(0);
  ASSERT_EQ(all.size(), 100);
  for (const ParticleState& particle : all)
    EXPECT_NEAR(particle.lifetime, particle.instance.id == first.id ? 1 : 3, 1e-4);
}

TEST_F(Changes, AreCheckedAsAFileIs) {
  play("duration = 1\nburst = [{ time = 0.5, count = 1 }]");
  EXPECT_TRUE(fails_with(
      ErrorCode::invalid_argument, [&] { engine().set(effect, "e.burst 1.time", 2); }, "duration"));
}

TEST_F(Changes, InTheFrameOfASpawnComeAfterItsPrewarm) {
  effect =
      engine().load(parse_scene("[[emitter]]\nname = 'e'\nrate = 10\nrate_over_distance = 100\nprewarm = 3"));
  const Instance instance = engine().spawn(effect);
  engine().emit(instance, "e", 100);
  engine().move(instance, glm::vec3{1, 0, 0});
  const Particles all = after(0.1);
  EXPECT_NEAR(static_cast<double>(all.size()), 10 + 100 + 100, 1);
  EXPECT_EQ(all.front().position, glm::vec3{0});
}

TEST_F(Changes, OfFrameRateLeaveAnOverfullRingTheSame) {
  const auto run = [&](int fps) {
    restart({});
    play("rate = 10_000\ncapacity = 100\nlifetime = [0.1, 0.5]\nspeed = 1");
    for (int frame = 0; frame < fps; ++frame) engine().advance(1.0 / fps);
    return positions(particles());
  };
  const auto at_60 = run(60);
  EXPECT_GT(at_60.size(), 50);
  EXPECT_EQ(run(240), at_60);
}

TEST_F(Changes, OfFrameRateLeaveADenseFlowTheSameAndItsLifetimesUniform) {
  const auto run = [&](int frames) {
    restart({});
    play("rate = 2_400_000\nlifetime = [0.02, 0.1]\nspeed = 1");
    for (int frame = 0; frame < frames; ++frame) engine().advance(0.2 / frames);
    return particles();
  };
  const Particles all = run(12);
  EXPECT_NEAR(static_cast<double>(all.size()), 2.4e6 * 0.06, 3000);
  std::array<double, 4> quarters{};
  for (const ParticleState& particle : all)
    if (particle.age < 0.02)
      quarters.at(static_cast<std::size_t>(std::min((particle.lifetime - 0.02) * 50, 3.0))) += 1.0 / 48'000;
  EXPECT_THAT(quarters, testing::Each(testing::DoubleNear(0.25, 0.05)));
  EXPECT_TRUE(positions(run(48)) == positions(all));
}

TEST_F(Changes, NeverReachThePostChainFromALoadThatFails) {
  engine().post().replace({{"vignette"}});
  engine().load_in_background(parse_scene(
      "[[emitter]]\nforce = [{ type = 'vector-field', file = 'missing.fga' }]\n[[post]]\ntype = 'exposure'"));
  EXPECT_THROW(engine().wait_until_ready(), Error);
  engine().wait_until_ready();
  ASSERT_EQ(engine().post().effects().size(), 1);
  EXPECT_EQ(engine().post().effects().front().type, "vignette");
}

}  // namespace
}  // namespace baton::test
