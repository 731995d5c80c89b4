#include <fstream>

#include <malloc.h>

#include <baton/render/copy.hpp>

#include "interop/shared_test.hpp"
#include "support/flat_shader.hpp"
#include "support/gl_state.hpp"
#include "support/heap_counter.hpp"

namespace baton::test {
namespace {

using render::Format;
using Soak = SharedTest;

struct Usage {
  Usage(const render::Context& gl, int frame, std::chrono::duration<double> taken) {
    gl.finish();
    malloc_trim(0);
    long pages = 0;
    std::ifstream{"/proc/self/statm"} >> pages >> resident_kib;
    resident_kib *= 4;
    heap_kib = static_cast<long>(mallinfo2().uordblks / 1024);
    constexpr GLenum free_video_memory_nvx = 0x9049;
    if (gl.info().vendor.starts_with("NVIDIA"))
      gl.state().gl.GetIntegerv(free_video_memory_nvx, &free_video_kib);
    std::printf("frame %d, %.1f s: %td files, %ld KiB resident, %ld KiB of heap, %d KiB free on the card\n",
                frame, taken.count(), files, resident_kib, heap_kib, free_video_kib);
    std::fflush(stdout);
  }

  std::ptrdiff_t files = std::distance(std::filesystem::directory_iterator{"/proc/self/fd"}, {});
  long resident_kib = 0;
  long heap_kib = 0;
  int free_video_kib = 0;
};

// The first samples are taken while drivers still fill their pools.
void expect_no_growth(std::span<const Usage> samples, bool is_long) {
  ASSERT_GE(samples.size(), 5) << "too few frames";
  const Usage& early = samples[samples.size() / 5];
  EXPECT_EQ(samples.back().files, early.files);
  EXPECT_LT(samples.back().resident_kib - early.resident_kib, 4096);
  if (!is_long) return;
  // Less than one of malloc's smallest blocks in each frame.
  EXPECT_LT(samples.back().heap_kib - early.heap_kib, 1024);
  // Other processes lower the card's free memory for a while, which may be all of a short run. A leak lowers
  // it for good.
  const auto most_free = [](std::span<const Usage> part) {
    return std::ranges::max(part, {}, &Usage::free_video_kib).free_video_kib;
  };
  EXPECT_LT(most_free(samples) - most_free(samples.last(samples.size() / 4)), 16384);
}

// Each frame GL adds to a picture by drawing, a kernel checks the sum and writes the next start, and GL
// copies the kernel's count of frames on. Nothing waits on the host. BATON_SOAK_FRAMES sets the length.
TEST_P(Soak, ShowsNoWrongValueAndNoGrowthThroughResizesUnderGlLoad) {
  const char* wanted = std::getenv("BATON_SOAK_FRAMES");
  const int frames = wanted ? std::stoi(wanted) : 600;
  const int frames_per_size = std::max(25, frames / 1000);
  constexpr std::array sizes{glm::uvec2{160, 90}, glm::uvec2{0, 0}, glm::uvec2{33, 257},
                             glm::uvec2{256, 128}};
  render::Texture drawn{gl, {sizes[0], Format::r32f, true}};
  render::Texture next{gl, {sizes[0], Format::r32f}};
  const render::Buffer<int> count{gl, {.count = 1, .shared = true}};
  const render::Buffer<int> echo{gl, {.count = 1, .shared = true}};
  const render::Buffer<Vertex> vertices{gl, {.count = 6}};
  vertices.write(band(1));
  const render::Framebuffer target{drawn};
  const render::Shader shader = flat_shader(gl);
  shader.set("color", glm::vec4{1});
  const render::Mesh<Vertex> mesh{gl, render::Primitive::triangles, &Vertex::position};
  const auto a = interop().bind(drawn, Access::read_only);
  const auto b = interop().bind(next, Access::write_only);
  const auto c = interop().bind(count, Access::write_only);
  const auto d = interop().bind(echo, Access::read_only);
  const auto tally = compute::Buffer<int>::copy_of(interop().context(), std::array{0, 0});
  const compute::Kernel verify = kernel(R"(
      kernel void work(read_only image2d_t drawn, write_only image2d_t next, global int* count, global const int* echo,
                       global int* tally, int frame, float sum) {
        int2 pixel = (int2)(get_global_id(0), get_global_id(1));
        if (read_imagef(drawn, pixel).x != sum || *echo != frame) atomic_inc(tally);
        write_imagef(next, pixel, (float4)(sum + 1));
        if (pixel.x + pixel.y == 0) *count = frame + 1, ++tally[1];
      })");

  const int cycle = frames_per_size * static_cast<int>(sizes.size());
  const int frames_per_sample = cycle * std::max(frames / cycle / 20, 1);
  const auto start = std::chrono::steady_clock::now();
  std::vector<Usage> samples;
  for (int frame = 0; frame < frames; ++frame) {
    const int age = frame % frames_per_size;
    if (age == 0)
      for (render::Texture* texture : {&drawn, &next})
        texture->resize(sizes.at(frame / frames_per_size % sizes.size()));
    for (int draw = 0; draw < 2; ++draw)
      mesh.draw(target, shader, vertices, {.blend = render::Blend::additive});
    {
      const auto held = interop().acquire(queue(), a, b, c, d);
      queue().run(verify, compute::Range{drawn.size().x, drawn.size().y}, held[a], held[b], held[c], held[d],
                  tally, frame, static_cast<float>(3 * age + 2));
    }
    render::copy(next, drawn);
    render::copy(count, echo);
    if ((frame + 1) % frames_per_sample == 0)
      samples.emplace_back(gl, frame + 1, std::chrono::steady_clock::now() - start);
  }
  EXPECT_THAT(queue().read(tally), testing::ElementsAre(0, frames));
  EXPECT_THAT(drawn.read<float>(), testing::Each(3 * ((frames - 1) % frames_per_size + 1)));
  expect_no_growth(samples, frames >= 50'000);
}

TEST_P(Soak, AllocatesNothingInASteadyFrame) {
  const HostTexture host{gl, {16, 16}, GL_DEPTH24_STENCIL8};
  const auto direct = interop().bind(render::Buffer<int>{gl, {.count = 4, .shared = true}});
  const auto depth = interop().bind(render::Texture::borrow(gl, host.name), Access::read_only);
  const auto samples = interop().bind_pixels(render::Texture{gl, {.size = {16, 16}, .samples = 4}});
  const auto layers = interop().bind(
      render::Texture{gl, {.size = {4, 1}, .kind = render::TextureKind::one_d_array, .layers = 2}});
  std::size_t fewest = SIZE_MAX;  // a driver may allocate now and then; Baton would each time

  for (int frame = 0; frame < 10; ++frame) {
    const std::size_t before = heap_allocations();
    EXPECT_EQ(interop().acquire(queue(), direct, depth, samples, layers)[direct].size(), 4);
    fewest = std::min(fewest, heap_allocations() - before);
  }
  if (heap_allocations() == 0) GTEST_SKIP() << "this build does not count allocations";
  if (std::getenv("OPENCL_LAYERS")) GTEST_SKIP() << "the layer allocates";
  EXPECT_EQ(fewest, 0);
}

BATON_ON_EVERY_ROUTE(Soak);

}  // namespace
}  // namespace baton::test
