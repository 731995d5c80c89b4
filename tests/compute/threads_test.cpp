#include <random>

#include <baton/compute/live_program.hpp>

#include "fixture.hpp"
#include "intercept.hpp"
#include "support/scratch_folder.hpp"

// The rules of docs/compute.md. `./dev sanitize` runs these under ThreadSanitizer.
namespace baton::test {
namespace {

using Threads = ComputeTest;

void on_four_threads(const std::function<void(int)>& work) {
  std::array<std::jthread, 4> threads;
  for (int i = 0; i < 4; ++i) threads.at(i) = std::jthread{work, i};
}

TEST_F(Threads, ShareOneKernelAndOneQueue) {
  const Kernel add =
      kernel("kernel void k(global int* sum, constant int* step, int n) { *sum += *step * n; }");
  const auto step = Buffer<int>::copy_of(context, std::array{2}, {.access = Access::read_only});
  // Without the kernel's lock, this pause would hand its arguments to another thread's launch.
  const auto slowly = [](auto real, auto... arguments) {
    std::this_thread::sleep_for(std::chrono::microseconds{100});
    return real(arguments...);
  };
  on_four_threads([&](int thread) {
    const Intercept<clEnqueueNDRangeKernel> launches{slowly};
    Queue own{context};
    Queue& mine = thread % 2 == 0 ? queue : own;
    const auto sum = Buffer<int>::copy_of(context, std::array{0});
    for (int i = 0; i < 100; ++i) mine.run(add, Range{1}, sum, step.slice(0), thread + 1);
    EXPECT_THAT(mine.async({mine.marker()}).read(sum).get(), ElementsAre(200 * (thread + 1)));
  });
}

TEST_F(Threads, BuildThroughOneCacheAndTakeKernelsFromOneProgram) {
  const ScratchFolder folder;
  const Context cached{default_device(), {.cache = {folder / "cache"}}};
  constexpr std::string_view source = "kernel void k(global int* out) { *out = N; }";
  const Program shared = Program::from_source(cached, source, {.defines = {{"N", 9}}});
  on_four_threads([&](int thread) {
    EXPECT_EQ(default_device(), cached.device());
    EXPECT_EQ(result_of(Program::from_source(cached, source, {.defines = {{"N", thread / 2}}})), thread / 2);
    EXPECT_EQ(result_of(shared), 9);
  });
}

TEST_F(Threads, BuildInContextsOfTheirOwn) {
  const auto build_some = [] {
    const Context own = uncached_context();
    for (int round = 0; round < 4; ++round) {
      // New to the driver's own cache too.
      const auto value = static_cast<int>(std::random_device{}() >> 8);
      const Program program = Program::from_source(own, R"(
          kernel void k(global int* out) {
            local int seen[64];
            for (int i = 0; i < 64; ++i) seen[i] = VALUE + i * (int)get_global_id(0);
            barrier(CLK_LOCAL_MEM_FENCE);
            *out = seen[get_local_size(0)];
          })",
                                                   {.defines = {{"VALUE", value}}});
      EXPECT_EQ(result_of(program), value);
    }
  };
  const std::jthread other{build_some};
  build_some();
}

TEST_F(Threads, ReloadAnEditedIncludeAndKeepTheOldKernelIfItIsBroken) {
  const ScratchFolder folder;
  const auto save = [&](const std::string& body) { write_file(folder / "body.cl", body); };
  const auto writing = [](const char* value) {
    return "kernel void k(global int* out) { *out = " + std::string{value} + "; }";
  };
  save(writing("1"));
  std::string warnings;
  const Context logged{
      default_device(),
      {.cache = {.folder = {}}, .log = [&](LogLevel, std::string_view text) { warnings += text; }}};
  LiveProgram live{
      logged, {.files = {folder.write("main.cl", "#include \"body.cl\"")}}, {}, std::chrono::milliseconds{5}};
  const Kernel& k = live.kernel("k");
  Queue frames{logged};
  const Buffer<int> out{logged, {.count = 1}};
  const Intercept<clCreateProgramWithSource> compiles_on_this_thread;
  const auto frame = [&] {
    live.update();
    frames.run(k, Range{1}, out);
    return frames.read(out).front();
  };
  const auto runs_on_despite = [&](const char* complaint) {
    return eventually([&] { return frame() != 2 || live.error().find(complaint) != std::string::npos; }) &&
           frame() == 2;
  };
  EXPECT_EQ(frame(), 1);
  save(writing("2"));
  EXPECT_TRUE(eventually([&] { return frame() == 2; }));
  save("\n" + writing("oops"));
  EXPECT_TRUE(runs_on_despite("body.cl:2"));
  EXPECT_THAT(warnings, HasSubstr("oops"));
  save("kernel void k(global float* out) { *out = 3; }");
  EXPECT_TRUE(runs_on_despite("signature"));
  save("kernel void renamed(int unused) {}");
  EXPECT_TRUE(runs_on_despite("no kernel named 'k'"));
  std::filesystem::remove(folder / "body.cl");
  EXPECT_TRUE(runs_on_despite("cannot find"));
  save(writing("4"));
  EXPECT_TRUE(eventually([&] { return frame() == 4; }));
  EXPECT_EQ(live.error(), "");
  EXPECT_EQ(compiles_on_this_thread.calls(), 0);
}

}  // namespace
}  // namespace baton::test
