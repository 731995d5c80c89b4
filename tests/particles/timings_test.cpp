#include <nlohmann/json.hpp>

#include "particles/engine_test.hpp"

namespace baton::test {
namespace {

class Timings : public EngineTest {
 protected:
  std::vector<FrameTimings> time_frames(int count) {
    std::vector<FrameTimings> frames;
    for (int i = 0; i < count; ++i) {
      shoot({.dt = 1 / 60.0, .camera = flat_camera()});
      std::ranges::copy(engine().timings(), std::back_inserter(frames));
    }
    std::ranges::copy(engine().wait_for_timings(), std::back_inserter(frames));
    return frames;
  }
};

TEST_F(Timings, AreOffByDefault) {
  play("rate = 1000");
  EXPECT_THAT(time_frames(3), testing::IsEmpty());
}

TEST_F(Timings, GiveEachFrameOnceWithItsPassesOnOneClock) {
  const auto before = std::chrono::steady_clock::now();
  restart({.timings = true});
  play("rate = 1000\n[[emitter]]\nname = 'smoke'\nrate = 1000\ndraw = 'sprite'\n[[post]]\ntype = 'bloom'");
  const std::vector<FrameTimings> frames = time_frames(5);
  const double elapsed = std::chrono::duration<double>{std::chrono::steady_clock::now() - before}.count();

  ASSERT_EQ(frames.size(), 5);
  std::map<Processor, std::vector<std::string>> names;
  std::map<Processor, double> ends;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    EXPECT_EQ(frames[i].frame, i);
    names.clear();
    for (const PassTime& pass : frames[i].passes) {
      names[pass.processor].push_back(pass.name);
      EXPECT_GE(pass.start, ends[pass.processor] - 1e-5) << pass.name;
      ends[pass.processor] = pass.start + pass.seconds;
      EXPECT_LE(ends[pass.processor], elapsed + 0.01) << pass.name;
    }
  }
  EXPECT_THAT(names[Processor::host], testing::ElementsAre("draw", "finish"));
  EXPECT_THAT(names[Processor::gl], testing::ElementsAre("smoke", "round trip", "present"));
  EXPECT_THAT(names[Processor::opencl],
              testing::ElementsAre("e", "smoke", "draw lists", "bloom", "post pass"));
  EXPECT_GT(frames.back().seconds_on(Processor::opencl), 0);
}

TEST(Trace, KeepsNamesAsTextAndCountsInMicroseconds) {
  const std::string name = "a \"quoted\" \\ n\u00e4me\n";
  const std::vector<FrameTimings> frames{{7, {{name, Processor::opencl, 1.5, 0.00025}}}};
  const nlohmann::json events = nlohmann::json::parse(trace_json(frames)).at("traceEvents");
  const nlohmann::json& pass = events.back();
  EXPECT_EQ(pass.at("name"), name);
  EXPECT_EQ(pass.at("ts"), 1'500'000);
  EXPECT_EQ(pass.at("dur"), 250);
  EXPECT_EQ(pass.at("args").at("frame"), 7);
  EXPECT_EQ(events.at(2).at("tid"), pass.at("tid"));
  EXPECT_EQ(events.at(2).at("args").at("name"), "OpenCL");
}

}  // namespace
}  // namespace baton::test
