#include <baton/render/framebuffer.hpp>

#include "interop/shared_test.hpp"
#include "support/errors.hpp"

namespace baton::test {
namespace {

using compute::Range;
using testing::ElementsAre;

class Ownership : public SharedTest {
 protected:
  render::Buffer<int> counter(const char* label = "counter") {
    return {gl, {.count = 1, .shared = true, .label = label}};
  }
};

TEST_P(Ownership, ReturnsToGlWhenAnExceptionLeavesTheScope) {
  const auto buffer = counter();
  const auto shared = interop().bind(buffer);
  const auto interrupted = [&] {
    const auto held = interop().acquire(queue(), shared);
    queue().run(add_one(), Range{1}, held[shared]);
    throw std::logic_error{"the host's own trouble"};
  };
  EXPECT_THROW(interrupted(), std::logic_error);
  EXPECT_THAT(buffer.read(), ElementsAre(1));
}

TEST_P(Ownership, IsRefusedToTheSideWhoseTurnItIsNot) {
  const auto buffer = counter();
  const render::Texture picture{gl, {.size = {2, 2}, .shared = true, .label = "picture"}};
  const render::Framebuffer target{picture};
  const auto shared = interop().bind(buffer);
  const auto shared_picture = interop().bind(picture);
  const auto outsider = interop().bind(counter("outsider"));

  auto held = interop().acquire(queue(), shared, shared_picture);
  const compute::Buffer<int>& kept = held[shared];
  EXPECT_TRUE(fails_with(ErrorCode::held_by_compute, [&] { buffer.read(); }, "counter"));
  EXPECT_TRUE(fails_with(ErrorCode::held_by_compute, [&] { target.clear({}); }, "picture"));
  EXPECT_TRUE(fails_with(ErrorCode::not_acquired, [&] { held[outsider]; }, "outsider"));
  EXPECT_TRUE(
      fails_with(ErrorCode::already_acquired, [&] { (void)interop().acquire(queue(), outsider, shared); }));
  EXPECT_TRUE(
      fails_with(ErrorCode::already_acquired, [&] { (void)interop().acquire(queue(), outsider, outsider); }));
  queue().run(add_one(), Range{1}, kept);

  held.release();
  EXPECT_TRUE(
      fails_with(ErrorCode::not_acquired, [&] { queue().run(add_one(), Range{1}, kept); }, "counter"));
  EXPECT_TRUE(fails_with(ErrorCode::not_acquired, [&] { held[shared]; }));
  EXPECT_THAT(buffer.read(), ElementsAre(1));
}

TEST_P(Ownership, NeedsAQueueOfTheSameContext) {
  const auto shared = interop().bind(counter());
  compute::Queue foreign{compute::Context{interop().context().device()}};
  EXPECT_TRUE(fails_with(ErrorCode::wrong_context, [&] { (void)interop().acquire(foreign, shared); }));
}

TEST_P(Ownership, MayOverlapBetweenScopes) {
  const auto first = counter();
  const auto second = counter();
  const auto shared_first = interop().bind(first);
  const auto shared_second = interop().bind(second);
  const compute::Kernel add = add_one();
  for (int frame = 0; frame < 20; ++frame) {
    auto outer = interop().acquire(queue(), shared_first);
    const auto inner = interop().acquire(queue(), shared_second);
    queue().run(add, Range{1}, outer[shared_first]);
    outer.release();
    queue().run(add, Range{1}, inner[shared_second]);
  }
  EXPECT_THAT(first.read(), ElementsAre(20));
  EXPECT_THAT(second.read(), ElementsAre(20));
}

TEST_P(Ownership, OutlivesTheInteropTheQueueAndTheBinding) {
  auto own = std::make_unique<interop::Interop>(gl, interop::Options{.route = GetParam()});
  const auto buffer = counter();
  auto own_queue = std::make_unique<compute::Queue>(own->context());
  auto shared = std::make_unique<interop::SharedBuffer<int>>(own->bind(buffer));
  {
    const auto held = own->acquire(*own_queue, *shared);
    own_queue->fill(held[*shared], 7);
    own.reset();
    shared.reset();
    own_queue.reset();
  }
  EXPECT_THAT(buffer.read(), ElementsAre(7));
}

TEST_P(Ownership, LeavesNoFileDescriptorBehind) {
  const auto open_files = [] {
    return std::distance(std::filesystem::directory_iterator{"/proc/self/fd"}, {});
  };
  const auto cycle = [&] {
    const auto buffer = interop().bind(counter());
    const auto picture = interop().bind(render::Texture{gl, {.size = {64, 64}, .shared = true}});
    interop().acquire(queue(), buffer, picture).release();
  };
  cycle();
  const auto before = open_files();
  for (int i = 0; i < 20; ++i) cycle();
  EXPECT_EQ(open_files(), before);
}

BATON_ON_EVERY_ROUTE(Ownership);

}  // namespace
}  // namespace baton::test
