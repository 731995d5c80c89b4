#include <gmock/gmock.h>
#include <gtest/gtest-spi.h>

#include <baton/interop/availability.hpp>
#include <baton/stream/stream.hpp>

#include "layers/sweep.hpp"
#include "opencl.hpp"
#include "opengl.hpp"
#include "routes/relay.hpp"
#include "support/host_timeline.hpp"
#include "support/scratch_folder.hpp"
#include "support/small_show.hpp"

// After glad.
#include <EGL/egl.h>

namespace baton::test {
namespace {

using interop::Route;

// A start-up and two frames, with a direct object, a staged one and one that OpenCL copies on to an image.
bool runs_two_frames(const render::Context& gl, std::optional<Route> route) {
  const interop::Interop interop{gl, {.route = route, .log = {}}};
  const render::Buffer<float> total{gl, {.count = 1, .shared = true}};
  const render::Texture depth{gl, {.size = {1, 1}, .format = render::Format::depth32f}};
  const render::Texture volume{
      gl,
      {.size = {2, 2}, .format = render::Format::r32f, .kind = render::TextureKind::three_d, .layers = 2}};
  depth.write(std::as_bytes(std::span<const float>{std::array{0.5f}}));
  const auto a = interop.bind(total);
  const auto b = interop.bind(depth, Access::read_only);
  const auto c = interop.bind(volume);
  const compute::Kernel add = compute::Program::from_source(interop.context(), R"(
      kernel void add(global float* total, read_only image2d_t depth) { *total += read_imagef(depth, (int2)(0)).x; })")
                                  .kernel("add");
  compute::Queue queue{interop.context()};
  for (int frame = 0; frame < 2; ++frame) {
    auto held = interop.acquire(queue, a, b, c);
    queue.run(add, compute::Range{1}, held[a], held[b]);
    queue.fill(held[c], glm::vec4{3});
    if (frame == 1) held.release();
  }
  return total.read() == std::vector{1.0f} && volume.read<float>() == std::vector(8, 3.0f);
}

class Faults : public GlTest {
 protected:
  // PoCL unloads its compiler with its last context.
  const compute::Context context;
};

TEST_F(Faults, TheSweepFailsAProgramThatLeaksOrIgnoresAnError) {
  std::vector<cl_mem> leaked;
  const auto leaks = [&] {
    leaked.push_back(clCreateBuffer(context.native(), 0, 4, nullptr, nullptr));
    const compute::Buffer<int> throws{context, {.count = 1}};
    return clReleaseMemObject(leaked.back()) == CL_SUCCESS && (leaked.pop_back(), true);
  };
  testing::TestPartResultArray failures;
  {
    const testing::ScopedFakeTestPartResultReporter capture{&failures};
    fail_each_call(leaks);
  }
  ASSERT_EQ(failures.size(), 2);
  EXPECT_THAT(failures.GetTestPartResult(0).message(),
              testing::HasSubstr("wrong values and no error after call 1"));
  EXPECT_THAT(failures.GetTestPartResult(1).message(), testing::HasSubstr("live_handles"));
  clReleaseMemObject(leaked.back());
}

TEST_F(Faults, MakeTheChoiceOfRouteFallBack) {
  const Sweep sweep = fail_each_call([&] { return runs_two_frames(gl, std::nullopt); });
  EXPECT_GT(sweep.errors, 50);
  EXPECT_GT(sweep.fallbacks, 50);
}

TEST_F(Faults, AreErrorsOnMapped) {
  EXPECT_GT(fail_each_call([&] { return runs_two_frames(gl, Route::mapped); }).errors, 100);
}

TEST_F(Faults, AreErrorsOnCopy) {
  EXPECT_GT(fail_each_call([&] { return runs_two_frames(gl, Route::copy); }).errors, 100);
}

TEST_F(Faults, AreErrorsOnExternalMemory) {
  const interop::Verdict verdict = interop::survey_routes(gl).front();
  if (!verdict.works) GTEST_SKIP() << verdict.reason;
  EXPECT_GT(fail_each_call([&] { return runs_two_frames(gl, Route::external_memory); }).errors, 100);
}

TEST_F(Faults, InARelayAreErrorsOrLeaveTheTurnsInOrder) {
  const compute::Buffer<int> slow_to_fill{context, {.count = 1 << 24}};
  const Sweep sweep = fail_each_call([&] {
    HostTimeline gl_done;
    HostTimeline cl_done;
    compute::Queue queue{context};
    interop::Relay relay{context, gl_done, cl_done};
    gl_done.raise_to(1);
    relay.hold_back(queue.native(), 1);
    const compute::Event filled = queue.async().fill(slow_to_fill, 7);
    return cl_done.reaches(relay.report_end(queue.native())) && filled.is_complete();
  });
  EXPECT_GE(sweep.errors, 3);
  EXPECT_GE(sweep.fallbacks, 3) << "the two calls on the relay's thread, and the run with no failure";
}

TEST_F(Faults, InAnEnginesStartAndFramesAreErrorsOrLeaveThePictureRight) {
  const auto picture = [&] { return SmallShow{gl, {.interop = {.log = {}}}}.play(2); };
  const std::vector<glm::vec4> right = picture();
  EXPECT_GT(fail_each_call([&] { return picture() == right; }).errors, 200);
}

TEST_F(Faults, InAFirstBuildNeverSpoilTheCache) {
  constexpr std::string_view source = "kernel void k(global const int* in, local float* room, uint count) {}";
  const compute::Kernel right = compute::Program::from_source(context, source).kernel("k");
  const Sweep sweep = fail_each_call([&] {
    const ScratchFolder folder;
    const auto cached = compute::Context::wrap(context.native(), {.cache = {folder / "cache"}});
    compute::Program::from_source(cached, source);
    if (!layers::faults::failed_call()) return true;
    const compute::Program again = compute::Program::from_source(cached, source);
    return again.kernel_names().size() == 1 &&
           std::ranges::equal(again.kernel("k").parameters(), right.parameters());
  });
  EXPECT_GT(sweep.errors, 20);
}

TEST_F(Faults, NeverThrowFromTheCheckOfAvailability) {
  std::size_t refusals = 0;
  const Sweep sweep = fail_each_call([&] {
    const interop::Availability answer =
        interop::check_availability(eglGetProcAddress, {.route = Route::copy});
    refusals += answer ? 0 : 1;
    return answer.error.has_value() != answer.route.has_value() && !answer.reason.empty();
  });
  EXPECT_EQ(sweep.errors, 0);
  EXPECT_GT(refusals, 50);
}

TEST_F(Faults, InAStreamAreErrorsOrLeaveTheFrameWhole) {
  const Sweep sweep = fail_each_call([&] {
    stream::Stream frames{context, {.frame_bytes = 4, .slots = 3}};
    compute::Queue queue{context};
    for (const std::byte value : {std::byte{1}, std::byte{2}}) {
      std::optional<stream::Draft> draft = frames.producer().begin();
      if (!draft) return false;
      std::ranges::fill(draft->bytes(), value);
      draft->publish();
      const stream::Frame* frame = nullptr;
      while (!frame || !frame->is_new) frame = frames.latest(queue);
      if (queue.read(frame->bytes()) != std::vector(4, value)) return false;
    }
    return true;
  });
  EXPECT_GT(sweep.errors, 10);
}

// GL has no layers, so its allocations are failed in Baton's own table of functions.
int allocations_until_failure = 0;

template <auto Entry, class... Arguments>
void make_fallible(render::Gl& table, void (*real)(Arguments...)) {
  static const auto call = real;
  table.*Entry = [](Arguments... arguments) {
    if (--allocations_until_failure != 0) call(arguments...);
  };
}

TEST_F(Faults, InGlsAllocationsAreErrorsOrFallbacks) {
  render::Gl& table = gl.state().gl;
  const render::Gl real = table;
  make_fallible<&render::Gl::NamedBufferStorage>(table, table.NamedBufferStorage);
  make_fallible<&render::Gl::TextureStorage2D>(table, table.TextureStorage2D);
  make_fallible<&render::Gl::TextureStorage3D>(table, table.TextureStorage3D);
  const long handles = layers::faults::live_handles();
  int errors = 0;
  for (const Route route : {Route::mapped, Route::copy}) {
    allocations_until_failure = 0;
    for (int n = 1; allocations_until_failure <= 0; ++n) {
      allocations_until_failure = n;
      try {
        EXPECT_TRUE(runs_two_frames(gl, route)) << n;
      } catch (const Error&) {
        ++errors;
      }
      ASSERT_EQ(layers::faults::live_handles(), handles) << n;
    }
  }
  table = real;
  EXPECT_GT(errors, 20);
}

}  // namespace
}  // namespace baton::test
