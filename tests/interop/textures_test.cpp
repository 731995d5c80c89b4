#include <complex>

#include <baton/render/copy.hpp>

#include "interop/shared_test.hpp"
#include "support/errors.hpp"
#include "support/gl_state.hpp"
#include "support/glm_printing.hpp"

namespace baton::test {
namespace {

using compute::Range;
using render::Format;
using testing::Each;

class SharedTextures : public SharedTest {
 protected:
  static constexpr glm::uvec2 size{67, 35};

  // Clears `from` in GL, halves it into `to` in OpenCL, and returns what GL then sees in `to`.
  std::vector<glm::vec4> halve(const render::Texture& from, const render::Texture& to, glm::vec4 color) {
    const render::Texture seen{gl, {size, Format::rgba32f}};
    render::Framebuffer{seen}.clear(color);
    render::copy(seen, from);
    const auto in = interop().bind(from, Access::read_only);
    const auto out = interop().bind(to, Access::write_only);
    {
      const auto held = interop().acquire(queue(), in, out);
      queue().run(kernel(R"(kernel void work(read_only image2d_t in, write_only image2d_t out) {
                              int2 pixel = (int2)(get_global_id(0), get_global_id(1));
                              write_imagef(out, pixel, read_imagef(in, pixel) * 0.5f);
                            })"),
                  Range{size.x, size.y}, held[in], held[out]);
    }
    render::copy(to, seen);
    return seen.read<glm::vec4>();
  }
};

int julia_iterations(std::complex<double> z) {
  int count = 0;
  for (; count < 16 && std::norm(z) < 4; ++count) z = z * z + std::complex{0.12, -0.2};
  return count;
}

TEST_P(SharedTextures, ShowAJuliaSetTheRightWayUp) {
  const render::Texture picture{gl, {.size = {640, 480}, .format = Format::rgba8, .shared = true}};
  const auto shared = interop().bind(picture, Access::write_only);
  EXPECT_FALSE(shared.is_staged());
  {
    const auto held = interop().acquire(queue(), shared);
    queue().run(kernel(R"(kernel void work(write_only image2d_t out, float2 c) {
                            int2 pixel = (int2)(get_global_id(0), get_global_id(1));
                            float2 z = (convert_float2(pixel) - (float2)(320, 240)) / 160;
                            int n = 0;
                            for (; n < 16 && dot(z, z) < 4; ++n) z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
                            write_imagef(out, pixel, (float4)(n / 16.0f, 0.2f, 0, 1));
                          })"),
                Range{640, 480}, held[shared], glm::vec2{0.12, -0.2});
  }
  const auto pixels = picture.read<glm::u8vec4>();
  int wrong = 0;
  for (int y = 0; y < 480; ++y) {
    for (int x = 0; x < 640; ++x) {
      const std::complex z{(x - 320) / 160.0, (y - 240) / 160.0};
      const bool on_boundary = julia_iterations(z * 0.99999) != julia_iterations(z * 1.00001);
      const glm::dvec4 expected{julia_iterations(z) * 255 / 16.0, 51, 0, 255};
      if (!on_boundary && !testing::Matches(IsNear(expected, 1.0))(glm::dvec4{pixels[y * 640 + x]})) ++wrong;
    }
  }
  EXPECT_EQ(wrong, 0);
}

TEST_P(SharedTextures, CarryEveryColourFormatBothWays) {
  for (const bool shared : {true, false}) {
    for (const Format format : {Format::rgba8, Format::srgb8_alpha8, Format::rgba16f, Format::rgba32f,
                                Format::r32f, Format::r11g11b10f}) {
      const bool is_red = format == Format::r32f;
      const bool has_alpha = !is_red && format != Format::r11g11b10f;
      const glm::vec4 expected{0.5, is_red ? 0 : 0.25, is_red ? 0 : 0.125, has_alpha ? 0.375 : 1};
      EXPECT_THAT(halve({gl, {size, format, shared}}, {gl, {size, format, shared}}, {1, 0.5, 0.25, 0.75}),
                  Each(IsNear(expected, 1.0f / 255)))
          << "format " << static_cast<int>(format) << ", shared " << shared;
    }
  }
}

TEST_P(SharedTextures, TakeTheHostsOwnUnderHostileState) {
  const HostTexture from{gl, size, GL_RGBA16F};
  const HostTexture to{gl, size, GL_RGBA16F};
  const HostileState hostile{gl};
  EXPECT_THAT(
      halve(render::Texture::borrow(gl, from.name), render::Texture::borrow(gl, to.name), {8, 4, 2, 1}),
      Each(glm::vec4{4, 2, 1, 0.5}));
  EXPECT_EQ(hostile.snapshot(), hostile.as_set());
}

TEST_P(SharedTextures, NoticeThatTheHostRespecifiedOne) {
  const HostTexture host{gl, size, GL_RGBA8};
  const auto shared = interop().bind(render::Texture::borrow(gl, host.name));
  host.specify({3, 3}, GL_RGBA8);
  EXPECT_TRUE(fails_with(
      ErrorCode::invalid_argument, [&] { (void)interop().acquire(queue(), shared); }, "respecified"));
}

TEST_P(SharedTextures, CanBeBoundAsRowsOfPixels) {
  const render::Texture picture{gl, {size, Format::r32f, true}};
  render::Framebuffer{picture}.clear(glm::vec4{100});
  const auto shared = interop().bind_pixels(picture);
  {
    const auto held = interop().acquire(queue(), shared);
    queue().run(kernel("kernel void work(global float* v) { v[get_global_id(0)] += get_global_id(0); }"),
                Range{std::size_t{size.x} * size.y}, held[shared].as<float>());
  }
  const auto pixels = picture.read<float>();
  for (std::size_t i = 0; i < pixels.size(); ++i) ASSERT_EQ(pixels[i], 100 + i);
}

BATON_ON_EVERY_ROUTE(SharedTextures);

}  // namespace
}  // namespace baton::test
