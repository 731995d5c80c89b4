#include <baton/render/framebuffer.hpp>

#include "interop/shared_test.hpp"
#include "support/errors.hpp"
#include "support/flat_shader.hpp"
#include "support/gl_state.hpp"
#include "support/glm_printing.hpp"

namespace baton::test {
namespace {

using compute::Range;
using render::Format;
using render::Texture;
using testing::Each;
using testing::ElementsAre;

class Rebinding : public SharedTest {
 protected:
  void add_one_to(const interop::SharedBuffer<int>& shared) {
    const auto held = interop().acquire(queue(), shared);
    queue().run(add_one(), Range{shared.size()}, held[shared]);
  }
  // As a host streams vertices: each call orphans the storage before.
  void specify(const std::vector<int>& values) const {
    host.NamedBufferData(host_buffer.get(), std::ssize(values) * 4, values.data(), GL_STREAM_DRAW);
  }

  const render::Gl& host = render::enter(gl, "test");
  const render::Name host_buffer = render::create_buffer(gl);
};

TEST_P(Rebinding, FollowsAResizeAndAMinimisedWindow) {
  Texture picture{gl, {{8, 8}, Format::r32f, true}};
  render::Buffer<int> counts{gl, {.count = 1, .shared = true}};
  const render::Framebuffer target{picture};
  const auto image = interop().bind(picture);
  const auto shared = interop().bind(counts);
  for (const glm::uvec2 size : {glm::uvec2{8, 8}, {300, 7}, {0, 0}, {64, 65}}) {
    const std::size_t pixels = std::max(size.x * size.y, 1U);
    picture.resize(size);
    counts.resize(pixels + 1);
    target.clear(glm::vec4{2});
    {
      const auto held = interop().acquire(queue(), image);
      EXPECT_EQ(queue().read<float>(held[image]), std::vector(pixels, 2.0f));
      EXPECT_TRUE(fails_with(ErrorCode::held_by_compute, [&] { picture.resize({1, 2}); }));
      queue().fill(held[image], glm::vec4{3});
    }
    add_one_to(shared);
    EXPECT_EQ(picture.read<float>(), std::vector(pixels, 3.0f));
    EXPECT_EQ(counts.read(), std::vector(pixels + 1, 1));
    EXPECT_FALSE(image.is_staged() || shared.is_staged());
  }
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, [&] { picture.resize({1, 1'000'000}); }));
  EXPECT_THAT(picture.read<float>(), Each(3));
}

TEST_P(Rebinding, FollowsAHostThatOrphansItsBufferAndAsksAfterANewSize) {
  specify({1, 2});
  const auto buffer = render::Buffer<int>::borrow(gl, host_buffer.get());
  const auto shared = interop().bind(buffer);
  add_one_to(shared);
  specify({10, 20});
  add_one_to(shared);
  EXPECT_THAT(buffer.read(), ElementsAre(11, 21));

  specify({5, 6, 7});
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, [&] { add_one_to(shared); }, "rebind"));
  interop().rebind(shared);
  add_one_to(shared);
  EXPECT_THAT(buffer.read(), ElementsAre(6, 7, 8));

  host.MapNamedBuffer(host_buffer.get(), GL_READ_ONLY);
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, [&] { add_one_to(shared); }, "unmap"));
  host.UnmapNamedBuffer(host_buffer.get());
  EXPECT_TRUE(fails_with(
      ErrorCode::invalid_argument, [&] { render::Buffer<double>::borrow(gl, buffer.name()); }, "12"));
}

TEST_P(Rebinding, TakesOnATexturesNewFormatAndNoticesItsDeletion) {
  auto texture = std::make_unique<HostTexture>(gl, glm::ivec2{2, 2}, GL_RGBA8);
  const auto shared = interop().bind(Texture::borrow(gl, texture->name));
  texture->specify({3, 1}, GL_RGBA32F);
  interop().rebind(shared);
  queue().fill(interop().acquire(queue(), shared)[shared], glm::vec4{9});
  EXPECT_EQ(Texture::borrow(gl, texture->name).read<float>(), std::vector(12, 9.0f));
  texture.reset();
  EXPECT_TRUE(
      fails_with(ErrorCode::invalid_argument, [&] { (void)interop().acquire(queue(), shared); }, "deleted"));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, [&] { interop().rebind(shared); }, "storage"));
}

TEST_P(Rebinding, LendsTwoLevelsOfOneTextureAtOnce) {
  const Texture pyramid{gl, {.size = {4, 2}, .format = Format::r32f, .levels = 2}};
  render::Framebuffer{pyramid}.clear(glm::vec4{6});
  const auto large = interop().bind(pyramid, Access::read_only);
  const auto small = interop().bind(pyramid.level(1), Access::write_only);
  {
    const auto held = interop().acquire(queue(), large, small);
    queue().copy(held[large].region({{}, {2, 1}}), held[small]);
    EXPECT_TRUE(
        fails_with(ErrorCode::held_by_compute, [&] { Texture::borrow(gl, pyramid.name()).read<float>(); }));
  }
  EXPECT_THAT(pyramid.level(1).read<float>(), ElementsAre(6, 6));
  const Texture cube{gl, {.size = {2, 2}, .kind = render::TextureKind::cube}};
  EXPECT_TRUE(fails_with(ErrorCode::unsupported, [&] { interop().bind(cube); }, "face"));
}

TEST_P(Rebinding, FeedsTheHostsIndexedIndirectDraw) {
  const render::Buffer<Vertex> vertices{gl, {.count = 6, .shared = true}};
  const render::Buffer<unsigned> indices{gl, {.count = 6, .shared = true}};
  const render::Buffer<unsigned> command{gl, {.count = 5, .shared = true}};
  const auto a = interop().bind(vertices, Access::write_only);
  const auto b = interop().bind(indices, Access::write_only);
  const auto c = interop().bind(command, Access::write_only);
  const Texture picture{gl, {{1, 2}, Format::r32f}};
  const render::Framebuffer target{picture};
  const render::Shader shader = flat_shader(gl);
  shader.set("color", glm::vec4{1});
  const auto array =
      render::create_name<&render::Gl::CreateVertexArrays, &render::Gl::DeleteVertexArrays>(gl, "test");
  host.VertexArrayVertexBuffer(array.get(), 0, vertices.name(), 0, sizeof(Vertex));
  host.VertexArrayAttribFormat(array.get(), 0, 3, GL_FLOAT, GL_FALSE, 0);
  host.EnableVertexArrayAttrib(array.get(), 0);
  host.VertexArrayElementBuffer(array.get(), indices.name());
  host.BindVertexArray(array.get());
  host.BindBuffer(GL_DRAW_INDIRECT_BUFFER, command.name());
  host.BindFramebuffer(GL_DRAW_FRAMEBUFFER, target.name());
  host.UseProgram(shader.name());
  host.Viewport(0, 0, 1, 2);
  for (const unsigned instances : {1, 0, 1}) {
    {
      const auto held = interop().acquire(queue(), a, b, c);
      queue().write(held[a], band(0));
      queue().write(held[b], std::array{0U, 1U, 2U, 0U, 2U, 5U});
      queue().write(held[c], std::array{6U, instances, 0U, 0U, 0U});
    }
    target.clear({});
    host.DrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, nullptr);
    EXPECT_THAT(picture.read<float>(), ElementsAre(instances, 0));
  }
  host.UseProgram(0);
}

BATON_ON_EVERY_ROUTE(Rebinding);

}  // namespace
}  // namespace baton::test
