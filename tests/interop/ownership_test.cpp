#include <thread>

#include <baton/compute/algorithms/sort.hpp>
#include <baton/render/framebuffer.hpp>

#include "interop/shared_test.hpp"
#include "support/errors.hpp"
#include "support/flat_shader.hpp"

// After glad.
#include <EGL/egl.h>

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

TEST_P(Ownership, IsRefusedToADraw) {
  const render::Buffer<Vertex> vertices{gl, {.count = 6, .shared = true, .label = "vertices"}};
  const render::Texture picture{gl, {.size = {2, 2}, .shared = true, .label = "picture"}};
  const render::Texture sampled{gl, {.size = {2, 2}, .shared = true, .label = "sampled"}};
  const render::Framebuffer target{picture};
  const render::Shader shader = flat_shader(gl);
  const render::Mesh<Vertex> mesh{gl, render::Primitive::triangles, &Vertex::position};
  const auto draw = [&] { mesh.draw(target, shader, vertices, {.textures = {&sampled}}); };
  const auto refused_while_held = [&](const auto& object) {
    const auto shared = interop().bind(object);
    const auto held = interop().acquire(queue(), shared);
    return fails_with(ErrorCode::held_by_compute, draw, object.label());
  };
  EXPECT_TRUE(refused_while_held(vertices));
  EXPECT_TRUE(refused_while_held(picture));
  EXPECT_TRUE(refused_while_held(sampled));
  EXPECT_NO_THROW(draw());
}

TEST_P(Ownership, IsOfOneQueueUnlessEventsOrderAnother) {
  const auto buffer = counter();
  const int before = buffer.read().front();
  const auto shared = interop().bind(buffer);
  compute::Queue other{interop().context()};
  {
    const auto held = interop().acquire(queue(), shared);
    EXPECT_TRUE(fails_with(
        ErrorCode::not_acquired, [&] { other.run(add_one(), Range{1}, held[shared]); }, "another queue"));
    EXPECT_TRUE(fails_with(ErrorCode::not_acquired, [&] { other.read(held[shared]); }, "another queue"));
  }
  const std::array<const interop::Shared*, 1> objects{&shared};
  auto [held, ready] = interop().acquire_async(queue(), objects);
  const std::array done{other.async({&ready, 1}).run(add_one(), Range{1}, held[shared])};
  other.flush();
  held.release_async(done);
  EXPECT_EQ(buffer.read().front(), before + 1);
}

TEST_P(Ownership, ReportsAMappingThatOutlivesItsScopeAndKeepsItsMemory) {
  auto buffer = counter();
  std::optional shared{interop().bind(buffer)};
  auto held = interop().acquire(queue(), *shared);
  const compute::Mapping<int> mapping = queue().map(held[*shared]);
  EXPECT_TRUE(fails_with(ErrorCode::not_acquired, [&] { held.release(); }, "still mapped"));
  buffer.resize(4096);
  EXPECT_TRUE(fails_with(
      ErrorCode::not_acquired, [&] { (void)interop().acquire(queue(), *shared); }, "still mapped"));
  shared.reset();
  mapping[0] = 7;
  EXPECT_EQ(mapping[0], 7);
}

TEST_P(Ownership, IsNotSplitBetweenTwoBorrowsOfAContext) {
  const render::Context again = render::Context::borrow(eglGetProcAddress);
  const render::Buffer<int> buffer{again, {.count = 1}};
  EXPECT_TRUE(fails_with(ErrorCode::wrong_context, [&] { interop().bind(buffer); }, "Interop::gl()"));
}

TEST_P(Ownership, LendsABufferToAnAlgorithm) {
  const render::Buffer<int> buffer{gl, {.count = 4, .shared = true}};
  buffer.write(std::array{3, -1, 4, 1});
  const auto shared = interop().bind(buffer);
  compute::Sorter<int> sorter{interop().context(), {.capacity = 4}};
  sorter.sort(queue(), interop().acquire(queue(), shared)[shared]);
  EXPECT_THAT(buffer.read(), testing::ElementsAre(-1, 1, 3, 4));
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

TEST_P(Ownership, OfAReadOnlyBindingAllowsNoWriteOfAnyKind) {
  const auto buffer = counter();
  buffer.write(std::array{5});
  const auto shared = interop().bind(buffer, Access::read_only);
  const auto image = interop().bind(render::Texture{gl, {.size = {1, 1}, .shared = true}}, Access::read_only);
  const compute::Buffer<int> other{interop().context(), {.count = 1}};
  auto held = interop().acquire(queue(), shared, image);
  const auto& ints = held[shared];
  for (const auto& write : std::vector<std::function<void()>>{
           [&] { queue().write(ints, std::array{1}); }, [&] { queue().fill(ints.as<float>(), 1); },
           [&] { queue().copy(other, ints); }, [&] { queue().map(ints); },
           [&] { queue().fill(held[image], glm::vec4{1}); }})
    EXPECT_TRUE(fails_with(ErrorCode::access_denied, write));
  EXPECT_TRUE(
      fails_with(ErrorCode::kernel_argument, [&] { queue().run(add_one(), Range{1}, ints); }, "read-only"));
  EXPECT_EQ(queue().map(ints, compute::MapAccess::read)[0], 5);
  held.release();
  EXPECT_THAT(buffer.read(), ElementsAre(5));
}

// A borrowed buffer is staged on every route. The second scope writes to the stage behind Baton's back.
TEST_P(Ownership, SkipsTheCopyThatAnAccessDoesNotNeed) {
  const render::Buffer<int> buffer{gl, {.count = 1}};
  const auto borrowed = render::Buffer<int>::borrow(gl, buffer.name());
  const auto written = interop().bind(borrowed, Access::write_only);
  const auto read = interop().bind(borrowed, Access::read_only);
  queue().fill(interop().acquire(queue(), written)[written], 4);  // new memory may hold a 5 by chance
  buffer.write(std::array{5});
  {
    const auto held = interop().acquire(queue(), written);
    EXPECT_NE(queue().read(held[written]).front(), 5);
    queue().fill(held[written], 6);
  }
  {
    const auto held = interop().acquire(queue(), read);
    queue().fill(compute::Buffer<int>::wrap(interop().context(), held[read].native(), Access::read_write, ""),
                 7);
  }
  EXPECT_THAT(buffer.read(), ElementsAre(6));
}

TEST_P(Ownership, PassesWithEventsToAndFromAnotherQueue) {
  const auto buffer = counter();
  const auto shared = interop().bind(buffer);
  const compute::Kernel add = add_one();
  compute::Queue other{interop().context()};
  compute::UserEvent first_gate{interop().context()};
  compute::UserEvent second_gate{interop().context()};
  std::atomic<bool> is_open = false;
  const auto open_later = [&](compute::UserEvent& gate) {
    is_open = false;
    return std::jthread{[&] {
      std::this_thread::sleep_for(std::chrono::milliseconds{50});
      is_open = true;
      gate.complete();
    }};
  };
  const std::jthread first = open_later(first_gate);
  auto [held, acquired] = interop().acquire_async(queue(), std::array<const interop::Shared*, 1>{&shared},
                                                  std::array{first_gate.event()});
  acquired.wait();
  EXPECT_TRUE(is_open);
  const std::jthread second = open_later(second_gate);
  const compute::Event added = other.async({acquired, second_gate.event()}).run(add, Range{1}, held[shared]);
  const compute::Event released = held.release_async(std::array{added});
  EXPECT_THAT(buffer.read(), ElementsAre(1));
  released.wait();
}

TEST_P(Ownership, IsRefusedToTheWrongThreadAndLosesNothing) {
  const auto buffer = counter();
  const auto shared = interop().bind(buffer);
  const auto elsewhere = [](const auto& action) {
    std::thread{[&] { EXPECT_TRUE(fails_with(ErrorCode::not_current, action)); }}.join();
  };
  elsewhere([&] { (void)interop().acquire(queue(), shared); });
  elsewhere([&] { interop().bind(buffer); });
  auto held = interop().acquire(queue(), shared);
  queue().run(add_one(), Range{1}, held[shared]);
  elsewhere([&] { held.release(); });
  held.release();
  EXPECT_THAT(buffer.read(), ElementsAre(1));
}

TEST_P(Ownership, ReportsAScopeThatEndedOnTheWrongThread) {
  const auto shared = interop().bind(counter());
  std::thread{[](interop::Held /*held*/) {}, interop().acquire(queue(), shared)}.join();
  EXPECT_TRUE(
      fails_with(ErrorCode::not_current, [&] { (void)interop().acquire(queue(), shared); }, "release"));
  EXPECT_NO_THROW(interop().acquire(queue(), shared).release());
}

TEST_P(Ownership, SurvivesEveryOrderOfDestruction) {
  const auto witness = counter();
  const compute::Kernel add = add_one();
  std::array order{0, 1, 2, 3};
  int runs = 0;
  do {
    auto own_queue = std::make_shared<compute::Queue>(interop().context());
    auto doomed =
        std::make_shared<render::Texture>(gl, render::TextureDescriptor{.size = {4, 4}, .shared = true});
    auto shared = std::make_shared<std::pair<interop::SharedBuffer<int>, interop::SharedImage>>(
        interop().bind(witness), interop().bind(*doomed));
    auto held = std::make_shared<interop::Held>(interop().acquire(*own_queue, shared->first, shared->second));
    own_queue->run(add, Range{1}, (*held)[shared->first]);
    std::array<std::shared_ptr<void>, 4> parts{std::move(own_queue), std::move(doomed), std::move(shared),
                                               std::move(held)};
    for (const int part : order) parts.at(part).reset();
    ASSERT_THAT(witness.read(), ElementsAre(++runs));
  } while (std::ranges::next_permutation(order).found);
}

TEST_P(Ownership, OutlivesTheInteropAndEndsWhileAnotherContextIsCurrent) {
  const render::Context other = new_context();
  auto own = std::make_unique<interop::Interop>(other, interop::Options{.route = GetParam()});
  const render::Buffer<int> buffer{other, {.count = 1, .shared = true}};
  const auto shared = own->bind(buffer);
  compute::Queue own_queue{own->context()};
  {
    const auto held = own->acquire(own_queue, shared);
    own_queue.fill(held[shared], 7);
    own.reset();
  }
  EXPECT_THAT(buffer.read(), ElementsAre(7));
  gl.make_current();
}

BATON_ON_EVERY_ROUTE(Ownership);

}  // namespace
}  // namespace baton::test
