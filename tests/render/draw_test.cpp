#include "support/contexts.hpp"
#include "support/errors.hpp"
#include "support/flat_shader.hpp"
#include "support/gl_state.hpp"
#include "support/glm_printing.hpp"

namespace baton::test {
namespace {

using namespace render;
using testing::ElementsAre;

class Drawing : public GlTest {
 protected:
  void draw(const std::array<Vertex, 6>& shape, glm::vec4 color, const DrawOptions& options) {
    vertices.write(shape);
    shader.set("color", color);
    mesh.draw(target, shader, vertices, options);
  }

  const Texture picture{gl, {.size = {1, 2}, .format = Format::rgba32f}};
  const Framebuffer target{picture, Texture{gl, {.size = {1, 2}, .format = Format::depth32f}}};
  const Shader shader = flat_shader(gl);
  const Buffer<Vertex> vertices{gl, {.count = 6}};
  const Mesh<Vertex> mesh{gl, Primitive::triangles, &Vertex::position};
};

TEST_F(Drawing, AddsToTheBottomRowFirstWhateverTheHostsState) {
  const HostileState hostile{gl};
  target.clear({1, 1, 1, 0.5});
  draw(band(0), {1, 2, 3, 4}, {.blend = Blend::additive});
  EXPECT_THAT(picture.read<glm::vec4>(), ElementsAre(glm::vec4{2, 3, 4, 0.5}, glm::vec4{1, 1, 1, 0.5}));
  EXPECT_EQ(hostile.snapshot(), hostile.as_set());
}

TEST_F(Drawing, KeepsTheNearerSurface) {
  const HostileState hostile{gl};
  target.clear(glm::vec4{0});
  draw(band(0, -0.5f), glm::vec4{1}, {.depth_test = true});
  draw(band(1, 0.5f), glm::vec4{2}, {.depth_test = true});
  EXPECT_THAT(picture.read<glm::vec4>(), ElementsAre(glm::vec4{1}, glm::vec4{2}));
}

TEST_F(Drawing, MistakesAreErrors) {
  EXPECT_TRUE(fails_with(ErrorCode::out_of_range, [&] { draw(band(0), {}, {.count = 7}); }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, [&] { shader.set("colour", 1.0f); }, "colour"));
  EXPECT_TRUE(fails_with(ErrorCode::gl_error, [&] { shader.set("color", 1.0f); }));
  EXPECT_TRUE(fails_with(ErrorCode::unsupported, [&] { Framebuffer(picture, picture); }));
  EXPECT_TRUE(fails_with(
      ErrorCode::build_failed,
      [&] { Shader(gl, {.vertex = "#version 450\nvoid main() { nonsense; }", .label = "broken"}); }, "broken",
      "nonsense"));
}

}  // namespace
}  // namespace baton::test
