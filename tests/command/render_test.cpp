#include <csignal>

#include <ImfRgbaFile.h>
#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "command/command_test.hpp"

namespace baton::test {
namespace {

// The example that the project was designed around.
constexpr const char* sparks_scene = R"(version = 1

[camera]
position = [0, 2, 8]
target = [0, 2, 0]
fov = 50

[[emitter]]
name = "sparks"
rate = 250_000                      # a second
capacity = 1_005_000                # default: rate x longest lifetime + bursts
burst = [{ time = 0, count = 5000 }]
lifetime = [2, 4]
position = [0, 0, 0]
shape = { type = "sphere", radius = 0.2 }   # default: a point
velocity = [0, 5, 0]
speed = [0, 3]                      # added along the shape's outward direction; default 0
color = [4, 2, 0.5, 1]              # or a gradient over life
draw = "splat"                      # or "sprite", "ribbon"

[[emitter.force]]
type = "gravity"
acceleration = [0, -9.81, 0]

[[post]]
type = "bloom"

[[post]]
type = "tonemap"
curve = "pbr-neutral"

[[post]]
type = "lut"
file = "warm.cube"                  # relative to this file
)";

class RenderCommand : public CommandTest {
 protected:
  static inline const std::string render_ball = "baton render ball.toml --size 100x80 ";

  RenderCommand() {
    folder.write("scenes/sparks.toml", sparks_scene);
    std::filesystem::copy_file("assets/luts/warm.cube", folder / "scenes/warm.cube");
  }

  // At 4 pixels a metre.
  static glm::ivec2 ball_pixel(double t) { return {50 + 4 * t, 40 - 4 * (4 * t - t * t)}; }

  Image exr(std::string_view name) const {
    Imf::RgbaInputFile file{(folder / name).c_str()};
    Image image{{file.dataWindow().max.x + 1, file.dataWindow().max.y + 1}};
    std::vector<Imf::Rgba> halves(std::size_t{1} * image.size.x * image.size.y);
    file.setFrameBuffer(halves.data(), 1, image.size.x);
    file.readPixels(0, image.size.y - 1);
    for (const auto& [r, g, b, a] : halves) image.pixels.emplace_back(r, g, b, a);
    return image;
  }

  // The numbers of each row of a dump.
  std::vector<std::vector<double>> rows(std::string_view name) const {
    std::vector<std::vector<double>> all;
    const std::vector<std::string> lines = split(text(name), '\n');
    EXPECT_EQ(lines.at(0), "emitter,x,y,z,vx,vy,vz,age");
    for (const std::string& line : std::span{lines}.subspan(1)) {
      const std::vector<std::string> cells = split(line, ',');
      all.emplace_back(7);
      std::transform(cells.end() - 7, cells.end(), all.back().begin(),
                     [](auto& cell) { return std::stod(cell); });
    }
    return all;
  }
};

TEST_F(RenderCommand, ShowsAndDumpsTheInstantFramesOverFps) {
  for (const auto& [flags, t] : std::map<std::string, double>{
           {"--frames 78", 1.3}, {"--frames 7 --fps 2.5", 2.8}, {"--frames 19 --fps 144", 19 / 144.0}}) {
    SCOPED_TRACE(flags);
    EXPECT_EQ(succeed(render_ball + flags + " --out a.png --dump a.csv").out, "a.png\n");
    EXPECT_EQ(png("a.png").size, glm::ivec2(100, 80));
    EXPECT_EQ(png("a.png").brightest(), ball_pixel(t));
    const auto particles = rows("a.csv");
    ASSERT_EQ(particles.size(), 100);
    EXPECT_THAT(particles.back(), ::testing::Pointwise(::testing::DoubleNear(1e-3),
                                                       {t, 4 * t - t * t, 0.0, 1.0, 4 - 2 * t, 0.0, t}));
  }
}

TEST_F(RenderCommand, ExrIsLinearAndPngIsItsSrgb) {
  folder.write("dim.toml", replaced(ball_scene, "[4, 2, 1]", "[4, 2, 1, 0.002]"));
  succeed("baton render dim.toml --size 100x80 --frames 78 --out a.EXR");
  succeed("baton render dim.toml --size 100x80 --frames 78 --out a.png");
  const glm::vec4 light = exr("a.EXR").at(ball_pixel(1.3));
  EXPECT_LT(glm::distance(light, glm::vec4(0.8, 0.4, 0.2, 1)), 0.02);
  EXPECT_EQ(glm::vec3{exr("a.EXR").sum()}, glm::vec3{light});
  for (int channel = 0; channel < 3; ++channel)
    EXPECT_NEAR(png("a.png").at(ball_pixel(1.3))[channel],
                255 * (1.055 * std::pow(light[channel], 1 / 2.4) - 0.055), 1);
  EXPECT_EQ(png("a.png").at({0, 0}), glm::vec4(0, 0, 0, 255));
}

TEST_F(RenderCommand, WritesSequencesAndRangesOfThem) {
  EXPECT_EQ(succeed(render_ball + "--fps 1.25 --frames 3 --out {}%d-#####.png").out,
            "{}%d-00001.png\n{}%d-00002.png\n{}%d-00003.png\n");
  for (int frame = 1; frame <= 3; ++frame)
    EXPECT_EQ(png("{}%d-0000" + std::to_string(frame) + ".png").brightest(), ball_pixel(frame * 0.8));
  EXPECT_EQ(succeed(render_ball + "--fps 1.25 --frames 2..3 --out b####.png").out, "b0002.png\nb0003.png\n");
  EXPECT_EQ(png("b0002.png"), png("{}%d-00002.png"));
  EXPECT_FALSE(std::filesystem::exists(folder / "b0001.png"));
}

TEST_F(RenderCommand, ASeedGivesOnePictureOnEveryRoute) {
  const std::string sparks = "baton render scenes/sparks.toml --size 160x90 --frames 3 --fps 10 ";
  EXPECT_THAT(succeed(sparks + "--seed 7 --out a.png").err, HasSubstr("80000 particles alive at 0.3 s"));
  const Image picture = png("a.png");
  EXPECT_GT(picture.at({80, 58}).r, 200);
  EXPECT_LT(picture.at({5, 5}).r, 60);

  const auto report = nlohmann::json::parse(succeed("baton info --json").out);
  ASSERT_EQ(report.at("routes").size(), 4);
  int routes = 0;
  for (const auto& route : report.at("routes")) {
    if (route.at("works") == false) continue;
    const auto name = route.at("name").get<std::string>();
    const std::string flags = "--seed 7 --out b.png --route " + name;
    EXPECT_THAT(succeed(sparks + flags).err, HasSubstr("route " + name));
    EXPECT_EQ(png("b.png"), picture) << name;
    if (routes++ == 0) {
      EXPECT_EQ(report.at("route"), name);
    }
  }
  EXPECT_GE(routes, 2);
  succeed(sparks + "--seed 8 --out b.png");
  EXPECT_NE(png("b.png"), picture);
}

TEST_F(RenderCommand, InfoTellsPeopleEachVerdict) {
  const std::string report = succeed("baton info").out;
  for (const char* line :
       {"OpenGL", "OpenCL device 0", "Route external-memory", "Route gl-sharing", "Route mapped"})
    EXPECT_THAT(report, HasSubstr(line));
  EXPECT_THAT(report, ::testing::ContainsRegex("Route copy +yes"));
  EXPECT_THAT(report, ::testing::ContainsRegex("Route [a-z-]+ +yes[^\n]*<- chosen"));
}

TEST_F(RenderCommand, ANameStaysTextInKernelsCsvAndJson) {
  const std::string name = "=1+1, \"é\" {} %s */ #error";
  folder.write("odd.toml", replaced(ball_scene, "\"ball\"", "'" + name + "'"));
  succeed("baton render odd.toml --size 100x80 --frames 5 --out a.png --dump a.csv --trace a.json");
  EXPECT_THAT(split(text("a.csv"), '\n').at(1),
              ::testing::StartsWith("\"'=1+1, \"\"é\"\" {} %s */ #error\","));

  std::set<int> frames_with_the_emitter;
  const auto trace = nlohmann::json::parse(text("a.json"));
  for (const auto& event : trace.at("traceEvents"))
    if (event.at("name").get<std::string>().find(name) != std::string::npos)
      frames_with_the_emitter.insert(event.at("args").at("frame").get<int>());
  EXPECT_THAT(frames_with_the_emitter, ElementsAre(0, 1, 2, 3, 4, 5));
}

TEST_F(RenderCommand, FollowsTheTimelineAtAnyFrameRate) {
  // The rate's integral over two seconds is 6000, and the camera ends 5 m to the right.
  folder.write("keyed.toml",
               replaced(replaced(ball_scene, "burst = [{ count = 100 }]", ""), "[1, 4, 0]", "[0, 0, 0]") + R"(
[[track]]
target = "emitter.ball.rate"
keys = [[0, 0], [1, 4000]]
[[track]]
target = "emitter.ball.gravity.acceleration"
keys = [[0, [0, 0, 0]]]
[[track]]
target = "camera.position"
keys = [[0, [0, 0, 10]], [4, [10.2, 0.2, 10]]]
[[track]]
target = "camera.target"
keys = [[0, [0, 0, 0]], [4, [10.2, 0.2, 0]]]
)");
  for (const std::string flags : {"--frames 120", "--frames 1 --fps 0.5"}) {
    succeed("baton render keyed.toml --size 100x80 --out a.png --dump a.csv " + flags);
    EXPECT_NEAR(static_cast<double>(rows("a.csv").size()), 6000, 40) << flags;
    EXPECT_EQ(png("a.png").brightest(), glm::ivec2(29, 40)) << flags;
  }
}

TEST_F(RenderCommand, ShowsProgressOnlyOnATerminal) {
  EXPECT_THAT(succeed(render_ball + "--out a.png").err, Not(HasSubstr("\r")));
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  launch.error_file = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
  succeed(render_ball + "--out a.png");
  close(launch.error_file);
  std::string shown;
  for (char letter = 0; read(terminal, &letter, 1) == 1;) shown += letter;
  close(terminal);
  EXPECT_THAT(shown, ::testing::ContainsRegex("^\rframe 0 of 60.*\r +\r100 particles alive"));
}

TEST_F(RenderCommand, AnInterruptionLeavesOnlyWholeFiles) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const ScratchFolder frames;
    std::vector<std::string> arguments =
        command("baton render ball.toml --size 640x480 --frames 100000 --out");
    arguments.push_back(frames / "####.png");
    Process baton{arguments, launch};
    ASSERT_TRUE(
        eventually([&] { return baton.out().find("0002.png") != std::string::npos || baton.has_ended(); }));
    baton.signal(signal);
    const Outcome outcome = baton.wait();
    EXPECT_EQ(outcome.status, -signal) << outcome.err;
    EXPECT_EQ(frames.names().size(), split(outcome.out, '\n').size());
    for (const std::string& name : frames.names())
      EXPECT_EQ(Image::png(frames / name).size, glm::ivec2(640, 480)) << name;
  }
}

TEST_F(RenderCommand, AnInterruptionWaitsForTheFileBeingWritten) {
  folder.write("many.toml", replaced(ball_scene, "count = 100", "count = 1_000_000"));
  Process baton{command("baton render many.toml --size 64x64 --frames 1 --out a.png --dump a.csv"), launch};
  const auto is_writing = [&] {
    return !baton.out().empty() && folder.names().front().starts_with(".baton-");
  };
  while (!is_writing() && !baton.has_ended()) usleep(500);
  baton.signal(SIGINT);
  if (baton.wait().status == 0) GTEST_SKIP() << "the file was written before the signal came";
  EXPECT_THAT(folder.names(), ElementsAre("a.csv", "a.png", "ball.toml", "many.toml", "scenes"));
  EXPECT_EQ(std::ranges::count(text("a.csv"), '\n'), 1'000'001);
}

}  // namespace
}  // namespace baton::test
