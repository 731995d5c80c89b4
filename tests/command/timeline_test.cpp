#include <baton/engine/settings.hpp>
#include <baton/engine/timeline.hpp>

#include "command/command_test.hpp"
#include "particles/engine_test.hpp"

namespace baton::test {
namespace {

class Timelines : public EngineTest {
 protected:
  static Scene with_track(const std::string& target, const std::string& rest) {
    return parse_scene(ball_scene + "[[track]]\ntarget = '" + target + "'\n" + rest, "s.toml");
  }

  std::vector<float> fovs(const std::string& track, const std::vector<double>& times) {
    Timeline timeline{engine(), parse_scene("[[track]]\ntarget = 'camera.fov'\n" + track)};
    std::vector<float> values;
    for (const double time : times) {
      timeline.seek(time);
      values.push_back(timeline.camera().fov);
    }
    return values;
  }

  static auto are_near(const std::vector<float>& values) {
    return ::testing::Pointwise(::testing::FloatNear(1e-3f), values);
  }
};

TEST_F(Timelines, EaseBetweenKeysAndHoldOutsideThem) {
  const std::string keys = "keys = [[1, 10], [2, 20], [4, 100]]\n";
  EXPECT_THAT(fovs(keys, {0, 1.25, 3, 9, 1.5}), are_near({10, 12.5, 60, 100, 15}));
  EXPECT_THAT(fovs(keys + "ease = 'step'", {1.99, 2, 3.99, 4}), are_near({10, 20, 20, 100}));
  EXPECT_THAT(fovs(keys + "loop = true", {4.5, 7, 41.5}), are_near({10, 60, 15}));
  // Hermite's basis at a half, with slopes of 0 at the ends and 2 * 10 * 40 / 50 = 16 at the middle key.
  EXPECT_THAT(fovs(keys + "ease = 'smooth'", {1.5, 2, 3}), are_near({15 - 16 / 8.0, 20, 60 + 2 * 16 / 8.0}));
  EXPECT_THAT(fovs("keys = [[0, 1], [1, 179], [2, 179], [3, 1]]\nease = 'smooth'", {1.1, 1.5}),
              are_near({179, 179}));
  // Across the seam of a loop the slope is 10, as on both sides of it.
  EXPECT_THAT(fovs("keys = [[0, 20], [1, 30], [3, 10], [4, 20]]\nease = 'smooth'\nloop = true", {0.5, 3.5}),
              are_near({25 + 10 / 8.0, 15 - 10 / 8.0}));
}

TEST_F(Timelines, ASeekGivesWhatPlayingGives) {
  Scene scene = with_track("emitter.ball.gravity.acceleration", "keys = [[0, [0, 0, 0]], [1, [6, 0, 0]]]");
  scene.emitters[0].speed = {0, 1};
  Timeline timeline{engine(), scene};
  effect = timeline.effect();
  const std::vector<glm::vec3> start = positions(particles("ball"));
  const float vx = particles("ball").at(0).velocity.x;
  for (int frame = 0; frame < 60; ++frame) {
    timeline.update();
    shoot({.dt = 1 / 60.0, .camera = flat_camera()});
  }
  const Particles played = particles("ball");
  EXPECT_NEAR(played.at(0).velocity.x - vx, 3, 0.06);
  timeline.seek(3);
  timeline.seek(1);
  EXPECT_EQ(positions(particles("ball")), positions(played));
  timeline.seek(0);
  EXPECT_EQ(positions(particles("ball")), start);
}

TEST_F(Timelines, DriveAPostEffectAndAGradient) {
  Timeline timeline{engine(), with_track("post.exposure.stops", R"(keys = [[0, 0], [1, 4]]
[[track]]
target = 'emitter.ball.color'
keys = [[0, [[4, 0, 4], [4, 0, 4]]], [1, [[4, 8, 4], [4, 8, 4]]]]
[[post]]
type = 'exposure')")};
  const auto light_at = [&](double time) {
    timeline.seek(time);
    Camera camera = flat_camera();
    camera.view[3] = {20, 20, 0, 1};
    return shoot({.camera = camera}).sum();
  };
  const glm::dvec3 first = light_at(0);
  const glm::dvec3 later = light_at(0.25);
  EXPECT_EQ(first.g, 0);
  EXPECT_NEAR(later.r / first.r, 2, 0.02);
  EXPECT_NEAR(later.g / later.r, 0.5, 0.01);
}

TEST_F(Timelines, MakeRoomForThePeakAndScaleWithTheDensity) {
  const Scene scene = with_track("emitter.ball.rate", R"(keys = [[0, 0], [1, 1000], [2, 0]]
ease = 'step'
[[track]]
target = 'emitter.ball.burst 1.count'
keys = [[0, 300], [5, 7]])");
  EXPECT_EQ(splat_population(scene), 100'300);
  Timeline timeline{engine(), with_density(scene, 3)};
  effect = timeline.effect();
  timeline.seek(3);
  EXPECT_EQ(counts().live, 3900);
  EXPECT_EQ(std::get<double>(timeline.tracked("emitter.ball.burst 1.count")->data), 373);
}

TEST_F(Timelines, HoldTheLastGoodValueWhereThereIsNone) {
  Timeline timeline{engine(), with_track("camera.position", "keys = [[0, [0, 0, 1]], [2, [0, 0, -1]]]")};
  timeline.seek(0.5);
  timeline.seek(1);
  EXPECT_EQ(timeline.camera().position, glm::vec3(0, 0, 0.5));
}

TEST_F(Timelines, RefuseAWrongTrackWithItsLine) {
  engine().post().replace({{"exposure"}});
  const auto refuses = [&](const std::string& target, const std::string& rest, const char* place,
                           const char* phrase) {
    const auto load = [&] { const Timeline timeline{engine(), with_track(target, rest)}; };
    EXPECT_TRUE(fails_with(ErrorCode::malformed_file, load, place, phrase)) << target << ' ' << rest;
  };
  const std::string one_key = "keys = [[0, 1]]\n";
  refuses("ball.rate", one_key, "s.toml:15:", "emitter.sparks.rate");
  refuses("emitter.bal.rate", one_key, "s.toml:15:", "the nearest is \"ball\"");
  refuses("emitter.ball.rait", one_key, "s.toml:15:", "the nearest is 'rate'");
  refuses("emitter.ball.gravity.g", one_key, "s.toml:15:", "'g' is not a key");
  refuses("emitter.ball.gravity", one_key, "s.toml:15:", "add a dot and one of its keys");
  refuses("emitter.ball.capacity", one_key, "s.toml:15:", "cannot change while");
  refuses("camera.fov", "keys = [[0, 50], [2, 500]]", "s.toml:15:", "at 2 s: 'fov' must be between");
  refuses("post.vignette.intensity", "keys = [[0, 9]]\n[[post]]\ntype = 'vignette'",
          "s.toml:15:", "between 0 and 1");
  refuses("camera.fov", "keys = [[1, 50], [1, 60]]", "s.toml:16:", "rise");
  refuses("camera.fov", "keys = [[nan, 50]]", "s.toml:16:", "rise");
  refuses("camera.fov", "keys = [50, 60]", "s.toml:16:", "[time, value]");
  refuses("camera.fov", "keys = []", "s.toml:16:", "1 to 20000");
  refuses("emitter.ball.speed", "keys = [[0, 1], [1, [1, 2]]]", "s.toml:16:", "as many numbers");
  refuses("camera.fov", one_key + "[[track]]\ntarget = 'camera.fov'", "s.toml:18:", "an earlier track");
  EXPECT_EQ(engine().post().effects().at(0).type, "exposure");
}

TEST_F(Timelines, TakeEverySettingThatASceneLists) {
  Scene scene = parse_scene(ball_scene + "[[post]]\ntype = 'exposure'");
  Timeline timeline{engine(), scene};
  std::vector<std::string> paths;
  for (const Setting& setting : settings_of(scene)) {
    paths.push_back(setting.path());
    set(scene, paths.back(), setting.value);
    timeline.set(paths.back(), setting.value);
  }
  EXPECT_THAT(paths, ::testing::IsSupersetOf({"camera.fov", "emitter.ball.draw", "emitter.ball.burst 1.time",
                                              "emitter.ball.gravity.acceleration", "post.exposure.enabled"}));
  timeline.seek(2);
  effect = timeline.effect();
  EXPECT_LT(glm::distance(particles("ball").at(99).position, {2, 4, 0}), 1e-3);
}

}  // namespace
}  // namespace baton::test
