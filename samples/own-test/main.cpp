// A program's own test of its interop code, with GoogleTest. It needs no display, and runs once on each
// route that the machine has. Link it with baton::testing and GTest::gtest_main.
#include <baton/testing/gtest.hpp>

namespace {

using namespace baton;

// The code under test.
void lift(const interop::Interop& interop, const render::Buffer<glm::vec4>& points, float height) {
  const compute::Kernel kernel = compute::Program::from_source(interop.context(), R"(
    kernel void lift(global float4* points, float height) { points[get_global_id(0)].y += height; })")
                                     .kernel("lift");
  compute::Queue queue{interop.context()};
  const auto shared = interop.bind(points);
  const interop::Held held = interop.acquire(queue, shared);
  queue.run(kernel, compute::Range{shared.size()}, held[shared], height);
}

// The fixture has `gl` and `interop()`, and fails the test on any GL error.
using Lift = test::RouteTest;

TEST_P(Lift, ReachesTheBufferThatGlDrawsFrom) {
  const render::Buffer<glm::vec4> points{gl, {.count = 2, .shared = true}};
  points.write(std::array{glm::vec4{1, 2, 3, 1}, glm::vec4{4, 5, 6, 1}});
  lift(interop(), points, 10);
  EXPECT_EQ(points.read(), (std::vector{glm::vec4{1, 12, 3, 1}, glm::vec4{4, 15, 6, 1}}));
}

BATON_ON_EVERY_ROUTE(Lift);

}  // namespace
