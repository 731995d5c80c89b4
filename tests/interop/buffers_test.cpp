#include <cmath>
#include <mutex>
#include <numeric>
#include <thread>

#include <baton/render/copy.hpp>

#include "interop/shared_test.hpp"
#include "support/flat_shader.hpp"
#include "support/glm_printing.hpp"

namespace baton::test {
namespace {

using compute::Range;
using testing::Each;
using testing::ElementsAre;
using SharedBuffers = SharedTest;

TEST_P(SharedBuffers, ArriveWithTheirSizeAndValuesWithoutADraw) {
  const render::Buffer<int> ints{gl, {.count = 9, .shared = true}};
  const std::vector values{0, 1, 2, 3, 4, 5, 6, 7, 8};
  ints.write(values);
  const auto shared = interop().bind(ints, Access::read_only);
  EXPECT_FALSE(shared.is_staged());
  EXPECT_EQ(shared.size(), 9);
  EXPECT_EQ(shared.size_bytes(), 36);
  const auto held = interop().acquire(queue(), shared);
  EXPECT_EQ(queue().read(held[shared]), values);
}

TEST_P(SharedBuffers, ScaleAPackedBoxEveryFrameAndTouchNothingPastIt) {
  std::vector<glm::vec3> box(9, {7, 8, 9});
  for (int corner = 0; corner < 8; ++corner)
    box[corner] = {corner % 2 - 0.5, corner / 2 % 2 - 0.5, (corner >> 2) - 0.5};
  const render::Buffer<glm::vec3> positions{gl, {.count = box.size(), .shared = true}};
  positions.write(box);
  const auto shared = interop().bind(positions);
  const auto scale =
      kernel("kernel void work(global float* v, float factor) { v[get_global_id(0)] *= factor; }");
  for (int frame = 0; frame < 32; ++frame) {
    const auto held = interop().acquire(queue(), shared);
    queue().run(scale, Range{24}, held[shared].as<float>(), std::pow(1.1f, 1.0f / 16));
  }
  const std::vector<glm::vec3> scaled = positions.read();
  for (std::size_t i = 0; i < 8; ++i) EXPECT_THAT(scaled[i], IsNear(box[i] * 1.21f, 1e-5f));
  EXPECT_EQ(scaled[8], box[8]);
}

TEST_P(SharedBuffers, FeedADraw) {
  const render::Buffer<Vertex> vertices{gl, {.count = 6, .shared = true}};
  const auto shared = interop().bind(vertices, Access::write_only);
  const render::Texture picture{gl, {.size = {1, 2}, .format = render::Format::r32f}};
  const render::Framebuffer target{picture};
  const render::Shader shader = flat_shader(gl);
  const render::Mesh<Vertex> mesh{gl, render::Primitive::triangles, &Vertex::position};
  shader.set("color", glm::vec4{1});
  for (const float top : {0.0f, 1.0f, 0.0f}) {
    {
      const auto held = interop().acquire(queue(), shared);
      queue().write(held[shared], band(top));
    }
    mesh.draw(target, shader, vertices, {.blend = render::Blend::additive});
  }
  EXPECT_THAT(picture.read<float>(), ElementsAre(3, 1));
}

// Nothing here waits on the host, so a missing wait in either direction loses a count.
TEST_P(SharedBuffers, TakeTurnsWithBusyGlAndBusyKernels) {
  constexpr std::size_t count = 1 << 21;
  const render::Buffer<int> in{gl, {.count = count, .shared = true}};
  const render::Buffer<int> out{gl, {.count = count, .shared = true}};
  const render::Buffer<int> detour{gl, {.count = count}};
  const auto shared_in = interop().bind(in, Access::read_only);
  const auto shared_out = interop().bind(out, Access::write_only);
  const auto next = kernel(
      "kernel void work(global const int* in, global int* out) { out[get_global_id(0)] = "
      "in[get_global_id(0)] + 1; }");
  for (int frame = 0; frame < 40; ++frame) {
    {
      const auto held = interop().acquire(queue(), shared_in, shared_out);
      for (int again = 0; again < 3; ++again)
        queue().run(next, Range{count}, held[shared_in], held[shared_out]);
    }
    for (int again = 0; again < 3; ++again) render::copy(out, detour);
    render::copy(detour, in);
  }
  EXPECT_EQ(std::ranges::count(in.read(), 40), count);
}

// Asking after a queued command flushes its queue.
TEST_P(SharedBuffers, TakeTurnsWhileAnotherThreadAsksAfterTheirEvents) {
  const render::Buffer<int> count{gl, {.count = 1, .shared = true}};
  const auto shared = interop().bind(count);
  const compute::Kernel add = add_one();
  std::mutex mutex;
  compute::Event latest;
  const std::jthread onlooker{[&](const std::stop_token& stop) {
    const auto latest_event = [&] {
      const std::scoped_lock lock{mutex};
      return latest;
    };
    for (; !stop.stop_requested(); std::this_thread::yield())
      EXPECT_NE(latest_event().status(), compute::EventStatus::failed);
  }};
  for (int trips = 1; trips <= 512; ++trips) {
    auto held = interop().acquire(queue(), shared);
    queue().run(add, Range{1}, held[shared]);
    const compute::Event released = held.release_async();
    if (trips % 16 == 0) {
      ASSERT_THAT(count.read(), ElementsAre(trips));
    }
    const std::scoped_lock lock{mutex};
    latest = released;
  }
}

TEST_P(SharedBuffers, ReturnToALoopThatPollsAndFlushesWithNoPause) {
  const render::Buffer<int> value{gl, {.count = 1, .shared = true}};
  const auto shared = interop().bind(value);
  for (int trip = 1; trip <= 200; ++trip) {
    auto held = interop().acquire(queue(), shared);
    queue().fill(held[shared], trip);
    for (const compute::Event released = held.release_async(); !released.is_complete();) queue().flush();
    ASSERT_THAT(value.read(), ElementsAre(trip));
  }
}

TEST_P(SharedBuffers, WorkWithOrdinaryStorageToo) {
  const render::Buffer<int> ordinary{gl, {.count = 100}};
  const auto shared = interop().bind(ordinary);
  EXPECT_EQ(shared.is_staged(),
            GetParam() == interop::Route::external_memory || GetParam() == interop::Route::mapped);
  ordinary.write(std::vector(100, 4));
  {
    const auto held = interop().acquire(queue(), shared);
    queue().run(add_one(), Range{100}, held[shared]);
  }
  EXPECT_THAT(ordinary.read(), Each(5));
}

BATON_ON_EVERY_ROUTE(SharedBuffers);

}  // namespace
}  // namespace baton::test
