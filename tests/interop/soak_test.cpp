#include <fstream>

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
  explicit Usage(const render::Context& gl) {
    gl.finish();
    long pages = 0;
    std::ifstream{"/proc/self/statm"} >> pages >> resident_kib;
    resident_kib *= 4;
  }
  std::ptrdiff_t files = std::distance(std::filesystem::directory_iterator{"/proc/self/fd"}, {});
  long resident_kib = 0;
};

// The card's free memory, or 0 where GL does not tell. Other processes lower it for a while, and a leak
// lowers it for good, so what counts is its highest value in a stretch of frames.
int free_video_kib(const render::Context& gl) {
  constexpr GLenum free_video_memory_nvx = 0x9049;
  GLint kib = 0;
  if (gl.info().vendor.starts_with("NVIDIA")) gl.state().gl.GetIntegerv(free_video_memory_nvx, &kib);
  return kib;
}

// Each frame GL adds to a picture by drawing, a kernel checks the sum and writes the next start, and GL
// copies the kernel's count of frames on. Nothing waits on the host. BATON_SOAK_FRAMES sets the length.
TEST_P(Soak, ShowsNoWrongValueAndNoGrowthThroughResizesUnderGlLoad) {
  const char* wanted = std::getenv("BATON_SOAK_FRAMES");
  const int frames = wanted ? std::stoi(wanted) : 600;
  constexpr int frames_per_size = 25;
  constexpr std::array sizes{glm::uvec2{160, 90}, glm::uvec2{0, 0}, glm::uvec2{33, 257},
                             glm::uvec2{256, 128}};
  render::Texture drawn{gl, {sizes[0], Format::r32f, true}};
  render::Texture next{gl, {sizes[0], Format::r32f}};
  render::Buffer<int> count{gl, {.count = 1, .shared = true}};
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

  constexpr int cycle = frames_per_size * sizes.size();
  std::optional<Usage> early;
  const auto start = std::chrono::steady_clock::now();
  std::array<int, 3> most_free_kib{};  // in each third of the run
  for (int frame = 0; frame < frames; ++frame) {
    if (frame == (frames / 5 / cycle + 1) * cycle) early.emplace(gl);
    if (int& most = most_free_kib.at(frame * 3L / frames); frame % cycle == cycle - 1)
      most = std::max(most, free_video_kib(gl));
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
  }
  EXPECT_THAT(queue().read(tally), testing::ElementsAre(0, frames));
  EXPECT_THAT(drawn.read<float>(), testing::Each(3 * ((frames - 1) % frames_per_size + 1)));
  if (!early) FAIL() << "too few frames";
  const Usage late{gl};
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  std::printf("%d frames in %.1f s: files %+td, resident %+ld KiB, video memory %+d KiB\n", frames,
              taken.count(), late.files - early->files, late.resident_kib - early->resident_kib,
              most_free_kib.front() - most_free_kib.back());
  EXPECT_EQ(late.files, early->files);
  EXPECT_LT(late.resident_kib - early->resident_kib, 4096);
  // A short run may lie wholly within another process's.
  if (frames >= 50'000) {
    EXPECT_LT(most_free_kib.front() - most_free_kib.back(), 16384);
  }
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
