#include <numbers>

#include <stb_image_write.h>

#include <baton/render/mesh.hpp>

#include "particles/engine_test.hpp"

namespace baton::test {
namespace {

using V = glm::vec3;

class Drawing : public EngineTest {
 protected:
  // "four.png" is red and green over blue and a half-transparent grey, in squares of 16 pixels.
  Drawing() {
    constexpr std::array<glm::u8vec4, 4> colors{
        {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {188, 188, 188, 128}}};
    std::vector<glm::u8vec4> pixels(std::size_t{32} * 32);
    for (std::size_t i = 0; i < pixels.size(); ++i) pixels[i] = colors.at(i / 512 * 2 + i % 32 / 16);
    const auto append = [](void* to, void* data, int length) {
      static_cast<std::string*>(to)->append(static_cast<char*>(data), length);
    };
    stbi_write_png_to_func(append, &files["four.png"], 32, 32, 4, pixels.data(), 0);
  }

  const std::string one = "burst = [{ count = 1 }]\nposition = [32, 32, 0]\nlifetime = 3\n";
};

TEST_F(Drawing, ASplatAddsItsColourTimesAlphaToOnePixel) {
  play("burst = [{ count = 3 }]\nposition = [10.5, 50.5, 0]\ncolor = [4, 2, 0.5, 0.5]");
  const Pixels pixels = shoot();
  EXPECT_EQ(pixels.at(10, 50), V(6, 3, 0.75));
  EXPECT_EQ(pixels.sum(), glm::dvec3(6, 3, 0.75));
  EXPECT_EQ(shoot(), pixels);
}

TEST_F(Drawing, SplatsKeepTheirEnergyFromTheDimmestToMillionsOnAPixel) {
  play("burst = [{ count = 3_000_000 }]\nposition = [32, 32, 0]\nshape = { type = 'box', size = [0, 0, 0] }");
  for (const V color : {V{1e-6, 0, 3e-5}, V{1, 0, 0}, V{0, 0.75, 0}, V{127.5, 1, 65504}}) {
    engine().set(effect, "e.color", color);
    engine().advance(0);
    const glm::dvec3 expected = glm::dvec3{color} * 3e6;
    EXPECT_THAT(shoot().sum(), IsNear(expected, expected * (color.x == 1e-6f ? 0.02 : 1e-6)));
  }
}

TEST_F(Drawing, ColourFollowsItsGradientAndPalette) {
  play(one + "color = [[0.25, [8, 0, 0]], [0.75, [0, 4, 0]], [1, [0, 0, 2, 0]]]");
  EXPECT_THAT(shoot().sum(), IsNear(V{8, 0, 0}, 1e-3));
  engine().advance(1.5);
  EXPECT_THAT(shoot().sum(), IsNear(V{4, 2, 0}, 1e-3));
  engine().advance(1.125);
  EXPECT_THAT(shoot().sum(), IsNear(V{0, 1, 0.5}, 1e-3));

  play(
      "burst = [{ count = 1 }]\nposition = [5, 5, 0]\npalette = [[1, 0, 0], [0, 1, 0]]\nlifetime = 0.1\n"
      "[[emitter]]\nparent = 'e'\ncount = 1000\npalette = [[1, 0, 0], [0, 1, 0]]");
  const glm::dvec3 parent = shoot().sum();
  engine().advance(0.5);
  EXPECT_THAT(shoot().sum(), IsNear(parent * 1000.0, 0.1));
}

TEST_F(Drawing, SplatsAndSpritesShowTheSameInstant) {
  const std::string keys =
      "burst = [{ count = 1 }]\nposition = [5, 20.5, 0]\nvelocity = [200, 0, 0]\nsize = 6\n";
  play(keys + "color = [1, 0, 0]\n[[emitter]]\n" + keys + "color = [0, 1, 0]\ndraw = 'sprite'");
  for (const double dt : {0.007, 0.007, 0.007, 1.0 / 60, 0.0, 0.05, 0.003, 0.01}) {
    const double x = 5 + 200 * engine().time();
    const Pixels pixels = shoot({dt, flat_camera()});
    EXPECT_EQ(pixels.centre(0), glm::dvec2(std::floor(x) + 0.5, 20.5));
    EXPECT_THAT(pixels.centre(1), IsNear(glm::dvec2{x, 20.5}, 0.03));
  }
}

TEST_F(Drawing, NoSplatIsLostOrDoubledWhereABirthTakesItsSlot) {
  play("rate = 6000\nlifetime = 0.1\nposition = [5, 5, 0]");
  engine().advance(0.2);
  for (const double dt : {0.005, 0.005, 0.025, 0.0125, 0.05, 0.005})
    EXPECT_NEAR(shoot({dt, flat_camera()}).sum().x, 600, 0.01);
}

TEST_F(Drawing, ASpritesLightFollowsItsSizeOverLife) {
  play(one + "draw = 'sprite'\nsize = 20\nsize_over_life = [1, 2, 0]");
  const auto disc = [](double diameter) { return std::numbers::pi * diameter * diameter / 12; };
  EXPECT_NEAR(shoot().sum().x, disc(20), 0.5);
  engine().advance(0.75);
  EXPECT_NEAR(shoot().sum().x, disc(30), 0.5);
  engine().advance(2.23125);
  EXPECT_NEAR(shoot().sum().x, disc(0.5), 0.003);
}

TEST_F(Drawing, ATextureIsUprightLinearAndSpinsByTheAreaUnderItsCurve) {
  play(one + "draw = 'sprite'\nsize = 32\ntexture = 'four.png'\nspin = 60\nspin_over_life = [0, 2]");
  Pixels pixels = shoot();
  EXPECT_THAT(pixels.at(24, 40), IsNear(V{1, 0, 0}, 1e-3f));
  EXPECT_THAT(pixels.at(40, 24), IsNear(V{0.5029f * 0.502f}, 2e-3f));
  engine().advance(3 / std::numbers::sqrt2);
  pixels = shoot();
  EXPECT_THAT(pixels.centre(1) - pixels.centre(2), IsNear(glm::dvec2{-16, 16} * (1 / 1.2525), 0.3));
}

TEST_F(Drawing, AFlipbookRunsFromTheTopLeftAndBlendsItsFrames) {
  play(one + "draw = 'sprite'\nsize = 16\ntexture = 'four.png'\nframes = [2, 2]");
  EXPECT_THAT(shoot().at(32, 32), IsNear(V{1, 0, 0}, 1e-3f));
  engine().advance(1.5);
  EXPECT_THAT(shoot().at(32, 32), IsNear(V{0, 0.5, 0.5}, 1e-3f));
  engine().set(effect, "e.frame_rate", 2.5);
  engine().advance(0.5);
  EXPECT_THAT(shoot().at(32, 32), IsNear(V{0, 1, 0}, 1e-3f));
}

TEST_F(Drawing, ASpriteStretchesAlongItsVelocity) {
  play(one + "draw = 'sprite'\nsize = 4\nvelocity = [30, 40, 0]\nstretch = 0.72");
  const Pixels pixels = shoot();
  EXPECT_NEAR(pixels.sum().x, std::numbers::pi * 4 * 40 / 12, 0.5);
  EXPECT_GT(pixels.at(32 + 6, 32 + 8).x, 0.4);
  EXPECT_EQ(pixels.at(32 + 6, 32 - 8).x, 0);
}

TEST_F(Drawing, AlphaSpritesAreLaidFromBackToFront) {
  effect =
      engine().load(parse_scene("[[emitter]]\nburst = [{ count = 1 }]\ndraw = 'sprite'\nblend = "
                                "'alpha'\nsize = 32\ntexture = 'four.png'"));
  std::map<float, float> brightness_by_z;
  for (int i = 0; i < 40; ++i) {
    const float z = static_cast<float>(i * 17 % 40) * 0.4f - 8;
    brightness_by_z[z] = static_cast<float>(i + 1);
    engine().spawn(effect, V{32, 32, z}, {.settings = {.tint = {i + 1, 0, 0, 0.25}}});
  }
  engine().advance(0);
  double expected = 0;
  for (const auto& [z, brightness] : brightness_by_z) expected = expected * 0.75 + 0.25 * brightness;
  EXPECT_NEAR(shoot().at(24, 40).x, expected, 1e-3);
}

TEST_F(Drawing, ARibbonIsUnbrokenAlongThePathAndBreaksAtATeleport) {
  const Instance instance = play("rate = 120\nlifetime = 9\ndraw = 'ribbon'\nsize = 6", V{4, 10.5, 0});
  engine().move(instance, V{24, 10.5, 0});
  engine().advance(0.1);
  engine().teleport(instance, V{40, 10.5, 0});
  engine().advance(0);
  engine().move(instance, V{60, 10.5, 0});
  engine().advance(0.1);
  const Pixels pixels = shoot();
  for (unsigned x = 0; x < size.x; ++x)
    EXPECT_NEAR(pixels.at(x, 10).x, (x >= 5 && x < 23) || (x >= 41 && x < 59) ? 1 : 0, 1e-3) << x;
  EXPECT_NEAR(pixels.sum().x, 36 * 3.2, 1);
}

TEST_F(Drawing, MeshesHideEachOtherAndWhatIsBehindThem) {
  files["cube.obj"] = cube_obj;
  const std::string cube = "burst = [{ count = 1 }]\ndraw = 'mesh'\nmesh = 'cube.obj'\n";
  play(cube + "position = [30, 30, 3]\nsize = 4\ncolor = [1, 0, 0]\n[[emitter]]\n" + cube +
       "position = [34, 30, -3]\nsize = 5\ncolor = [0, 1, 0]\n[[emitter]]\nburst = [{ count = 1 }]\nposition "
       "= [30, 30, -9]");
  const Pixels pixels = shoot();
  EXPECT_THAT(pixels.sum(), IsNear(V{64, 100 - 40, 0}, 1e-3));
}

TEST_F(Drawing, ALocalMeshTurnsWithItsInstanceAndHasItsVertexColours) {
  for (const char* file : {"v 0 0 0 1 0.7354 0\nv 20 0 0 1 0.7354 0\nv 0 10 0 1 0.7354 0\nf 1 2 3",
                           "v 0 0 0 255 187.5 0\nv 20 0 0 255 187.5 0\nv 0 10 0 255 187.5 0\nf 1 2 3"}) {
    files["sail.obj"] = file;
    play("burst = [{ count = 1 }]\ndraw = 'mesh'\nmesh = 'sail.obj'\nsize = 1\nspace = 'local'",
         {V{32, 32, 0}, glm::angleAxis(std::numbers::pi_v<float> / 2, V{0, 0, 1})});
    const Pixels pixels = shoot();
    EXPECT_THAT(pixels.centre(0), IsNear(glm::dvec2{32 - 10 / 3.0, 32 + 20 / 3.0}, 0.1));
    EXPECT_THAT(pixels.at(30, 34), IsNear(V{1, 0.5, 0}, 1e-3f));
  }
}

TEST_F(Drawing, SoftSpritesFadeAgainstMeshParticlesToo) {
  files["cube.obj"] = cube_obj;
  play(one + "draw = 'mesh'\nmesh = 'cube.obj'\nsize = 4\ncolor = [0, 0, 0]\n[[emitter]]\n" +
       "burst = [{ count = 1 }]\nposition = [32, 32, 5]\ndraw = 'sprite'\nsize = 900\nsoftness = 4");
  EXPECT_NEAR(shoot().at(32, 32).x, 0.25, 1e-3);
}

TEST_F(Drawing, AHostDrawsExportedAttributesWithItsOwnShader) {
  play("rate = 10\nlifetime = 9\nvelocity = [0, 1, 0]\ndraw = 'export'\nexport = ['age', 'position']");
  engine().spawn(effect, V{5000, 0, 0});
  engine().advance(1);
  engine().draw({.camera = flat_camera(), .output = picture});
  const Exported exported = engine().exported(effect, "e");
  ASSERT_EQ(exported.stride, 16);
  EXPECT_EQ(exported.attributes[1].offset, 4);

  const render::Shader shader{
      gl,
      {"#version 450\nlayout(location = 0) in float age; layout(location = 1) in vec3 position; out vec4 c;"
       "void main() { c = vec4(1, age, position.y, 0); gl_Position = vec4(0.01, 0.01, 0, 1); }",
       "#version 450\nin vec4 c; out vec4 o; void main() { o = c; }"}};
  const render::RawMesh mesh{
      gl, render::Primitive::points, {{{0, 1}, {4, 3}}, exported.stride, Exported::records}};
  mesh.draw_elements(render::Framebuffer{picture}, shader, render::RawBuffer::borrow(gl, exported.buffer),
                     {.blend = render::Blend::additive, .command_at = Exported::points_command});
  // The instance that is out of view is not in the list.
  EXPECT_THAT(Pixels{picture}.sum(), IsNear(V{10, 5, 5}, 1e-3));
}

}  // namespace
}  // namespace baton::test
