#include <csignal>

#include <nlohmann/json.hpp>

#include "command/window_test.hpp"

namespace baton::test {
namespace {

class PlayCommand : public WindowTest {
 protected:
  // It is paused at the start. A metre is 20 pixels, and the origin is at (400, 200).
  void play(const std::string& flags = "") {
    open("baton play ball.toml --size 800x400" + flags, "Baton: ball.toml");
    await("the first frame", [&] { return desktop.capture().sum().b > 0; });
    desktop.type(" r");
    await_time("0.000");
  }
  void await_time(const std::string& seconds) {
    await("the time " + seconds, [&] { return desktop.title().ends_with("paused at " + seconds + " s"); });
  }
  // At 1.3 s the ball is at (1.3, 3.51).
  void step_to_ball_at_426_129() {
    desktop.type(std::string(78, '.'));
    await_time("1.300");
  }
  static bool is_near(glm::ivec2 a, glm::ivec2 b) { return glm::distance(glm::vec2{a}, glm::vec2{b}) < 1.5f; }

  // It also shows that a frame has passed since the input before it.
  Image screenshot() {
    const std::string number = std::to_string(1000 + ++screenshots_).substr(1);
    desktop.type("s");
    await("a screenshot", [&] { return std::filesystem::exists(folder / ("ball-" + number + ".png")); });
    return png("ball-" + number + ".png");
  }
  void drag(glm::ivec2 from, glm::ivec2 by = {}) {
    desktop.move_pointer(from);
    screenshot();
    desktop.button(1, true);
    screenshot();
    desktop.move_pointer(from + by);
    screenshot();
    desktop.button(1, false);
    screenshot();
  }

  bool shows_an_error() const {
    const glm::vec4 corner = desktop.capture().at({795, 3});
    return corner.r > 100 && corner.g == 0;
  }
  void save_and_await_reload(std::string_view name, std::string_view text) {
    const auto reloads = [&] {
      return std::ranges::count(split(program->out(), '\n'), "Reloaded ball.toml");
    };
    const auto before = reloads();
    folder.write(name, text);
    await("a reload", [&] { return reloads() > before; });
    await("the error to go", [&] { return !shows_an_error(); });
  }
  glm::vec3 background() { return screenshot().at({0, 0}); }

 private:
  int screenshots_ = 0;
};

TEST_F(PlayCommand, StepsScrubsAndShowsWhatRenderWrites) {
  folder.write("ball.toml",
               ball_scene + "[[track]]\ntarget = 'camera.target'\nkeys = [[0, [0, 0, 0]], [4, [2, -2, 0]]]");
  play();
  step_to_ball_at_426_129();
  desktop.type("..,");
  await_time("1.317");
  succeed("baton render ball.toml --size 800x400 --frames 79 --out a.png");
  EXPECT_EQ(screenshot(), png("a.png"));
  EXPECT_NE(desktop.capture(), png("a.png"));
  desktop.type("h");
  await("the bare picture", [&] { return desktop.capture() == png("a.png"); });

  desktop.type("h");
  drag({700, 363}, {-125, 0});  // to the middle of a slider of 10 s
  const std::string title = desktop.title();
  const std::string time = split(title.substr(title.find("at ")), ' ').at(1);
  EXPECT_NEAR(std::stod(time), 5, 0.2);
  succeed("baton render ball.toml --size 800x400 --fps 100 --out b.png --frames " +
          std::to_string(std::lround(std::stod(time) * 100)));
  ASSERT_NE(png("b.png").brightest(), glm::ivec2{});
  EXPECT_EQ(screenshot().brightest(), png("b.png").brightest());

  const Image paused = screenshot();
  desktop.type(" ");
  await("motion", [&] { return screenshot() != paused; });
  desktop.type("\x1b");
  EXPECT_EQ(program->wait().status, 0);
}

TEST_F(PlayCommand, OrbitsZoomsResizesAndMinimises) {
  play();
  step_to_ball_at_426_129();
  EXPECT_PRED2(is_near, screenshot().brightest(), glm::ivec2(426, 129));
  drag({750, 100}, {-314, 0});  // a quarter turn, to 8.7 m in front of the ball
  EXPECT_PRED2(is_near, screenshot().brightest(), glm::ivec2(400, 200 - 3.51 / 8.7 * 200));
  desktop.button(4, true);  // a tenth nearer
  EXPECT_PRED2(is_near, screenshot().brightest(), glm::ivec2(400, 200 - 3.51 / 7.7 * 200));

  desktop.type("c");
  desktop.resize({333, 201});
  await("the new size", [&] { return screenshot().size == glm::ivec2(333, 201); });
  EXPECT_PRED2(is_near, screenshot().brightest(), glm::ivec2(179, 65));

  desktop.set_minimised(true);
  desktop.type(".");
  std::this_thread::sleep_for(std::chrono::milliseconds{300});
  desktop.set_minimised(false);
  await_time("1.317");
  desktop.type("h");
  const Image picture = screenshot();
  await("the picture", [&] { return desktop.capture() == picture; });
  desktop.close_window();
  EXPECT_EQ(program->wait().status, 0);
}

TEST_F(PlayCommand, ThePanelChangesLiveKeysAndThoseThatNeedAReload) {
  play();
  step_to_ball_at_426_129();
  constexpr int camera_header = 173;
  constexpr int row = 23;
  drag({60, camera_header});
  drag({250, camera_header + 3 * row}, {-20, 0});  // a narrower field of view
  EXPECT_LT(screenshot().brightest().y, 120);
  EXPECT_GT(screenshot().brightest().x, 428);

  drag({60, camera_header});
  drag({60, camera_header + row});
  const int x_before = screenshot().brightest().x;
  drag({200, camera_header + 4 * row}, {100, 0});  // a delay
  await_time("1.300");
  EXPECT_LT(screenshot().brightest().x, x_before - 5);
  EXPECT_GT(screenshot().brightest().x, 400);
  EXPECT_FALSE(shows_an_error());
}

TEST_F(PlayCommand, ReloadsScenesAndKernelsAndShowsTheirErrors) {
  const std::string scene =
      ball_scene + "[[post_effect]]\nname = 'paint'\nfile = 'paint.cl'\n[[post]]\ntype = 'paint'\n";
  const std::string paint = "float3 paint_effect(float3 color, const Pixel* pixel) { return color + COLOR; }";
  folder.write("ball.toml", scene);
  folder.write("paint.cl", "\xEF\xBB\xBF#include \"color.h\"\r\n" + paint);
  folder.write("kernels/color.h", "#define COLOR (float3)(0, 0, 1)");
  launch.variables["BATON_KERNEL_DIR"] = folder / "kernels";
  play(" --allow-code");
  step_to_ball_at_426_129();
  EXPECT_EQ(background(), glm::vec3(0, 0, 255));

  folder.write("ball.toml", scene + "what");
  await("the error", [&] { return shows_an_error(); });
  EXPECT_THAT(program->err(), HasSubstr("ball.toml:19"));
  EXPECT_PRED2(is_near, screenshot().brightest(), glm::ivec2(426, 129));
  save_and_await_reload("ball.toml", replaced(scene, "[1, 4, 0]", "[-1, 4, 0]"));
  await_time("1.300");
  EXPECT_PRED2(is_near, screenshot().brightest(), glm::ivec2(374, 129));

  save_and_await_reload("kernels/color.h", "#define COLOR (float3)(0, 1, 0)");
  EXPECT_EQ(background(), glm::vec3(0, 255, 0));
  folder.write("paint.cl", paint);
  await("the compiler's error", [&] { return shows_an_error(); });
  EXPECT_THAT(program->err(), HasSubstr("COLOR"));
  EXPECT_EQ(background(), glm::vec3(0, 255, 0));
  save_and_await_reload("paint.cl", replaced(paint, "COLOR", "(float3)(0, 1, 1)"));
  EXPECT_EQ(background(), glm::vec3(0, 255, 255));
}

TEST_F(PlayCommand, QuitsAfterItsFramesOrAnInterruptionWithAWholeTrace) {
  EXPECT_THAT(succeed("baton play ball.toml --size 200x100 --frames 3").out, HasSubstr("route "));
  EXPECT_THAT(folder.names(), ElementsAre("ball.toml"));
  play(" --trace a.json");
  program->signal(SIGINT);
  EXPECT_EQ(program->wait().status, -SIGINT);
  EXPECT_THAT(nlohmann::json::parse(text("a.json")).at("traceEvents").dump(), HasSubstr(R"("name":"ball")"));
}

}  // namespace
}  // namespace baton::test
