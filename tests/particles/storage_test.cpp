#include "particles/engine_test.hpp"

// The compact state.
namespace baton::test {
namespace {

class Storage : public EngineTest {
 protected:
  static constexpr const char* bouncing =
      "rate = 3000\nlifetime = [2, 4]\nposition = [0, 1, 0]\nvelocity = [0, 6, 0]\nspeed = [1, 4]\n"
      "force = [{ type = 'gravity' }, { type = 'drag', coefficient = [0.2, 0.6] }]\n"
      "collider = [{ type = 'plane', bounce = 0.6 }]\n";

  /// The distances between the same particles of two runs, rising.
  static std::vector<float> gaps(const Particles& first, const Particles& second) {
    std::vector<float> all;
    EXPECT_EQ(first.size(), second.size());
    for (std::size_t i = 0; i < std::min(first.size(), second.size()); ++i)
      all.push_back(glm::distance(first[i].position, second[i].position));
    std::ranges::sort(all);
    return all;
  }
};

TEST_F(Storage, CompactStateStaysWithinItsStatedError) {
  play(bouncing);
  const Particles exact = after(5);
  restart({});
  play(std::string{bouncing} + "compact_range = 16\ncompact_speed = 16");
  const std::vector<float> errors = gaps(exact, after(5));
  ASSERT_GT(errors.size(), 8000);
  const float median = errors[errors.size() / 2];
  std::cout << "median " << median << " m, 99% " << errors[errors.size() * 99 / 100] << " m, largest "
            << errors.back() << " m\n";
  EXPECT_GT(median, 1e-4);
  EXPECT_LT(median, 0.005);
  EXPECT_LT(errors[errors.size() * 99 / 100], 0.02);
}

TEST_F(Storage, CompactStateKeepsSlowMotionAndEndsWhatLeavesItsRange) {
  play(
      "burst = [{ count = 4000 }]\nlifetime = 100\ncompact_range = 100\ncompact_speed = 1\nvelocity = [0.02, "
      "0, 0]");
  double sum = 0;
  for (const ParticleState& particle : after(5)) sum += particle.position.x;
  EXPECT_NEAR(sum / 4000, 0.1, 0.002);  // a step moves it by a ninth of a quantum
  play(
      "burst = [{ count = 4000 }]\nlifetime = 100\ncompact_range = 1000\ncompact_speed = 1\nvelocity = "
      "[0.025, 0, 0]");
  sum = 0;
  for (const ParticleState& particle : after(5)) sum += particle.position.x;
  EXPECT_NEAR(sum / 4000, 0.125, 0.004);  // by a seventieth

  play("rate = 600\nlifetime = 100\ncompact_range = 2\nvelocity = [0, 1, 0]");
  EXPECT_NEAR(static_cast<double>(after(5).size()), 1200, 45);
}

}  // namespace
}  // namespace baton::test
