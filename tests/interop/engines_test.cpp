#include <future>
#include <latch>

#include <baton/testing/engine.hpp>

#include "opengl.hpp"
#include "support/contexts.hpp"
#include "support/errors.hpp"
#include "support/small_show.hpp"

// After glad.
#include <EGL/egl.h>

namespace baton::test {
namespace {

class Engines : public RouteTest {
 protected:
  static constexpr int frames = 6;

  static EngineOptions on_this_route(std::uint32_t seed = 1) {
    return {.interop = {.route = GetParam()}, .seed = seed};
  }

  /// From an engine that is alone, on the route that every machine has, and is gone afterwards.
  std::vector<glm::vec4> single_picture(std::uint32_t seed) {
    static std::map<std::uint32_t, std::vector<glm::vec4>> by_seed;
    std::vector<glm::vec4>& pixels = by_seed[seed];
    if (pixels.empty())
      pixels = SmallShow{gl, {.interop = {.route = interop::Route::copy}, .seed = seed}}.play(frames);
    EXPECT_GT(std::ranges::count_if(pixels, [](glm::vec4 pixel) { return pixel.r > 0.1f; }), 50);
    return pixels;
  }
};

TEST_P(Engines, TakeTurnsOnOneContextOnDifferentRoutes) {
  const std::array expected{single_picture(1), single_picture(2)};
  ASSERT_NE(expected[0], expected[1]);
  SmallShow first{gl, on_this_route(1)};
  std::optional<SmallShow> second{std::in_place, gl,
                                  EngineOptions{.interop = {.route = interop::Route::copy}, .seed = 2}};
  for (int frame = 1; frame < frames; ++frame) {
    first.play(1);
    second->play(1);
  }
  EXPECT_EQ(second->play(1), expected[1]);
  second.reset();
  EXPECT_EQ(first.play(1), expected[0]);
}

TEST_P(Engines, RunOnTwoThreadsAtOnce) {
  const std::array expected{single_picture(1), single_picture(2)};
  // Windows are made on the main thread, which then lets go of their contexts.
  const std::array contexts{new_context(), new_context()};
  gl.make_current();
  std::latch both_started{2};
  const auto play = [&, options = on_this_route()](std::uint32_t seed) {
    const render::Context& own = contexts.at(seed - 1);
    both_started.arrive_and_wait();
    own.make_current();
    std::vector pixels = SmallShow{own, {.interop = options.interop, .seed = seed}}.play(frames);
    eglReleaseThread();
    return pixels;
  };
  std::future first = std::async(std::launch::async, play, 1);
  std::future second = std::async(std::launch::async, play, 2);
  EXPECT_EQ(first.get(), expected[0]);
  EXPECT_EQ(second.get(), expected[1]);
}

TEST_P(Engines, StartAgainInAHostsNewContextAndGoAfterTheOldOne) {
  const std::vector expected = single_picture(1);
  std::optional<render::Context> hosts = new_context();
  auto old = std::make_unique<SmallShow>(render::Context::borrow(eglGetProcAddress), on_this_route());
  old->play(2);
  hosts.reset();
  EXPECT_TRUE(fails_with(ErrorCode::not_current, [&] { old->play(1); }));

  hosts = new_context();
  SmallShow fresh{render::Context::borrow(eglGetProcAddress), on_this_route()};
  fresh.play(2);
  old.reset();
  EXPECT_EQ(fresh.play(frames - 2), expected);
  hosts->finish();
}

TEST_P(Engines, AreSettledByTheHarness) {
  Engine engine{gl, on_this_route()};
  const Effect effect = engine.load_in_background(parse_scene(SmallShow::scene));
  engine.spawn(effect);
  settle(engine);
  engine.advance(0.1);
  settle(engine);
  EXPECT_EQ(engine.statistics(effect).value_or(Statistics{}).emitters.at(0).live, 300);
}

BATON_ON_EVERY_ROUTE(Engines);

}  // namespace
}  // namespace baton::test
