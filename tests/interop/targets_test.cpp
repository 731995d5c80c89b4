#include <list>

#include <baton/render/copy.hpp>

#include "interop/shared_test.hpp"
#include "support/flat_shader.hpp"
#include "support/gl_state.hpp"
#include "support/glm_printing.hpp"

namespace baton::test {
namespace {

using render::Format;
using render::Texture;

// What a game draws its scene to: mutable, incomplete, and perhaps multisampled.
class HostTargets : public SharedTest {
 protected:
  static constexpr glm::uvec2 size{34, 16};
  static constexpr std::size_t pixels = std::size_t{size.x} * size.y;
  /// Samples, and whether to copy by shader.
  static constexpr std::array<std::pair<int, bool>, 4> ways{{{1, false}, {4, false}, {1, true}, {4, true}}};
  static constexpr glm::vec4 lower{0.25, 0.5, 1, 1};
  static constexpr glm::vec4 upper{1, 0, 0.25, 1};

  Texture host_texture(GLint format, int samples) {
    if (samples == 1) return Texture::borrow(gl, mutable_.emplace_back(gl, size, format).name);
    const render::Gl& host = render::enter(gl, "test");
    const GLuint name =
        multisampled_.emplace_back(render::create_texture(gl, GL_TEXTURE_2D_MULTISAMPLE)).get();
    host.BindTexture(GL_TEXTURE_2D_MULTISAMPLE, name);
    host.TexImage2DMultisample(GL_TEXTURE_2D_MULTISAMPLE, samples, format, size.x, size.y, GL_TRUE);
    host.BindTexture(GL_TEXTURE_2D_MULTISAMPLE, 0);
    return Texture::borrow(gl, name);
  }

  // Puts the lower half at a depth of 0.25.
  void draw(const render::Framebuffer& target) {
    const render::Buffer<Vertex> vertices{gl, {.count = 6}};
    vertices.write(band(0, -0.5));
    shader_.set("color", lower);
    target.clear(upper);
    mesh_.draw(target, shader_, vertices, {.depth_test = true});
  }

  std::vector<glm::vec4> seen_by_a_kernel(const Texture& texture) {
    const auto image = interop().bind(texture, Access::read_only);
    const compute::Buffer<glm::vec4> seen{interop().context(), {.count = pixels}};
    if (!fetch_)
      fetch_ = kernel(R"(kernel void work(read_only image2d_t in, global float4* out) {
                           int i = get_global_id(0), width = get_image_width(in);
                           out[i] = read_imagef(in, (int2)(i % width, i / width));
                         })");
    const auto held = interop().acquire(queue(), image);
    queue().run(*fetch_, compute::Range{pixels}, held[image], seen);
    return queue().read(seen);
  }

 private:
  std::list<HostTexture> mutable_;
  std::list<render::Name> multisampled_;
  std::optional<compute::Kernel> fetch_;
  render::Shader shader_ = flat_shader(gl);
  render::Mesh<Vertex> mesh_{gl, render::Primitive::triangles, &Vertex::position};
};

TEST_P(HostTargets, GiveTheirDepthAsAnImageAndAsFloats) {
  for (const auto& [samples, by_shader] : ways) {
    const AsOnAGpu as_on_a_gpu{gl, by_shader};
    for (const GLint format :
         {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F, GL_DEPTH24_STENCIL8,
          GL_DEPTH32F_STENCIL8, GL_DEPTH_COMPONENT, GL_DEPTH_STENCIL}) {
      SCOPED_TRACE(testing::Message{} << std::hex << format << " x" << samples << " " << by_shader);
      const Texture depth = host_texture(format, samples);
      EXPECT_EQ(depth.plain_format(), Format::r32f);
      draw({host_texture(GL_RGBA8, samples), depth});
      const HostileState hostile{gl};
      const std::vector<glm::vec4> image = seen_by_a_kernel(depth);
      const auto rows = interop().bind_pixels(depth, Access::read_only);
      const std::vector<float> floats = queue().read(interop().acquire(queue(), rows)[rows].as<float>());
      ASSERT_EQ(floats.size(), pixels);
      for (std::size_t i = 0; i < pixels; ++i) {
        ASSERT_NEAR(image[i].x, i < pixels / 2 ? 0.25 : 1, 2e-5) << i;
        ASSERT_NEAR(floats[i], i < pixels / 2 ? 0.25 : 1, 2e-5) << i;
      }
      EXPECT_EQ(hostile.snapshot(), hostile.as_set());
    }
  }
}

TEST_P(HostTargets, GiveTheirColourAndTakeItBack) {
  struct Case {
    GLint format;
    Format plain;
    bool is_float;
  };
  for (const auto& [samples, by_shader] : ways) {
    const AsOnAGpu as_on_a_gpu{gl, by_shader};
    for (const Case& each :
         {Case{GL_RGBA, Format::rgba8, false}, Case{GL_RGB8, Format::rgba8, false},
          Case{GL_RGB10_A2, Format::rgba16f, false}, Case{GL_RGB16F, Format::rgba16f, true},
          Case{GL_R11F_G11F_B10F, Format::rgba16f, true}, Case{GL_RGBA16F, Format::rgba16f, true},
          Case{GL_RGBA32F, Format::rgba32f, true}}) {
      SCOPED_TRACE(testing::Message{} << std::hex << each.format << " x" << samples << " " << by_shader);
      const Texture color = host_texture(each.format, samples);
      EXPECT_EQ(color.plain_format(), each.plain);
      EXPECT_EQ(color.is_float(), each.is_float);
      draw(render::Framebuffer{color});

      const Texture other = host_texture(each.format, samples);
      const auto in = interop().bind_pixels(color, Access::read_only);
      const auto out = interop().bind_pixels(other, Access::write_only);
      {
        const auto held = interop().acquire(queue(), in, out);
        queue().write(held[out], queue().read(held[in]));
      }
      const std::vector<glm::vec4> image = seen_by_a_kernel(other);
      for (std::size_t i = 0; i < pixels; ++i)
        ASSERT_THAT(image[i], IsNear(i < pixels / 2 ? lower : upper, 0.004f)) << i;
    }
  }
}

BATON_ON_EVERY_ROUTE(HostTargets);

}  // namespace
}  // namespace baton::test
