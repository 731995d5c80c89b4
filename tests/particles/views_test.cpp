#include <glm/ext/matrix_transform.hpp>

#include <baton/render/copy.hpp>

#include "particles/engine_test.hpp"
#include "support/gl_state.hpp"

namespace baton::test {
namespace {

using V = glm::vec3;
using render::Format;

const std::string mixed =
    "rate = 20_000\nlifetime = [0.3, 0.6]\nspeed = [1, 3]\ncolor = [[1, 0.5, 0.1], [0, 0.1, 0.4]]\n"
    "force = [{ type = 'gravity' }, { type = 'curl-noise' }]\ncollider = [{ type = 'plane', position = [0, "
    "-1, 0] }]\n"
    "[[emitter]]\nrate = 300\nspeed = 2\nsize = 0.4\ndraw = 'sprite'\nblend = 'alpha'\npalette = [[1, 0, 0], "
    "[0, 0, 1]]";

Camera looking_from(V position) {
  return SceneCamera{position, V{0}}.for_size({1, 1});
}

class Views : public EngineTest {
 protected:
  // The host's scene: a grey wall at `wall_depth`.
  void draw_wall(float wall_depth) const {
    const render::Framebuffer scene{color, depth};
    scene.clear_color({0.25, 0.25, 0.25, 0.5});
    scene.clear_depth(wall_depth);
  }

  const render::Texture color{gl, {size, Format::rgba32f}};
  const render::Texture depth{gl, {size, Format::depth32f}};
};

TEST_F(Views, TwoInOneFrameEqualTwoSingleRuns) {
  const std::array cameras{looking_from({0, 1, 5}), looking_from({-4, 2, -2})};
  std::vector<Pixels> alone;
  for (const Camera& camera : cameras) {
    restart({});
    play(mixed);
    for (int frame = 0; frame < 20; ++frame) shoot({0.023, camera});
    alone.emplace_back(picture);
  }
  restart({});
  play(mixed);
  const std::array views{View{.camera = cameras[0], .output = picture},
                         View{.camera = cameras[1], .output = color, .id = 1}};
  for (int frame = 0; frame < 20; ++frame) {
    for (const View& view : views) engine().draw(view);
    engine().finish(views, 0.023);
  }
  EXPECT_GT(alone[0].sum().x, 1000);
  EXPECT_EQ(Pixels{picture}, alone[0]);
  EXPECT_EQ(Pixels{color}, alone[1]);
}

TEST_F(Views, ShareOneTextureThroughViewportsAndLeaveTheRestOfIt) {
  play(
      "burst = [{ count = 1 }]\nposition = [16, 16, 0]\ncolor = [1, 0, 0]\n"
      "[[emitter]]\nburst = [{ count = 1 }]\nposition = [48, 32, 0]\ncolor = [0, 1, 0]\nsize = 20\ndraw = "
      "'sprite'");
  render::Framebuffer{picture}.clear({0, 0, 1, 1});
  const std::array views{
      View{.camera = flat_camera(), .output = picture, .viewport = Viewport{{0, 0}, {16, 16}}},
      View{.camera = flat_camera(), .output = picture, .viewport = Viewport{{32, 16}, {16, 16}}, .id = 7}};
  for (const View& view : views) engine().draw(view);
  engine().finish(views, 0);
  const Pixels pixels{picture};
  EXPECT_EQ(pixels.at(4, 4), V(1, 0, 0));
  EXPECT_EQ(pixels.at(36, 20), V(1, 0, 0));
  EXPECT_THAT(pixels.centre(1), IsNear(glm::dvec2{28, 16}, 0.01));
  EXPECT_EQ(pixels.sum().z, 64 * 64 - 2 * 16 * 16);
}

TEST_F(Views, EveryProjectionPlacesAndHidesParticlesAlike) {
  const std::string one = "burst = [{ count = 1 }]\nsize = 0.5\n";
  const std::string sprite = "draw = 'sprite'\nsoftness = 2\n";
  play(one + "position = [1, 0.5, -4]\ncolor = [1, 0, 0]\n[[emitter]]\n" + one + sprite +
       "position = [1, 0.5, -4]\ncolor = [0, 1, 0]\n" + "[[emitter]]\n" + one +
       "position = [0, 0, -6]\ncolor = [0, 0, 1]\n[[emitter]]\n" + one + sprite +
       "position = [0, 0, -6]\ncolor = [0, 0, 1]");
  glm::mat4 reversed_infinite = glm::perspectiveRH_ZO(1.0f, 1.0f, 0.1f, 9.0f);
  reversed_infinite[2][2] = 0;
  reversed_infinite[3][2] = 0.1f;
  const glm::mat4 jitter = glm::translate(glm::mat4{1}, V{0.7f / 64, -0.4f / 64, 0});
  for (const Camera& camera :
       {Camera{.projection = glm::perspective(1.0f, 1.0f, 0.1f, 50.0f)},
        Camera{.projection = jitter * glm::infinitePerspective(1.0f, 1.0f, 0.1f)},
        Camera{
            .projection = reversed_infinite, .depth_range = DepthRange::zero_to_one, .reversed_depth = true},
        Camera{.projection = glm::orthoRH_ZO(-2.1f, 2.1f, -2.1f, 2.1f, 0.0f, 20.0f),
               .depth_range = DepthRange::zero_to_one}}) {
    const auto project = [&](V point) {
      return V{camera.projection * glm::vec4{point, 1}} / (camera.projection * glm::vec4{point, 1}).w;
    };
    const float wall = project({0, 0, -5}).z;
    const glm::dvec2 expected = (glm::dvec2{project({1, 0.5, -4})} * 0.5 + 0.5) * 64.0;
    const double unhidden = shoot({0, camera}).sum().y;

    draw_wall(camera.depth_range == DepthRange::zero_to_one ? wall : wall * 0.5f + 0.5f);
    Pixels pixels = shoot({0, camera, color, depth});
    for (glm::vec4& value : pixels.values) value -= 0.25f;
    EXPECT_EQ(pixels.centre(0), glm::floor(expected) + 0.5);
    EXPECT_THAT(pixels.centre(1), IsNear(expected, 0.03));
    EXPECT_NEAR(pixels.sum().y / unhidden, 0.5, 0.01) << "a metre from the wall, with a softness of two";
    EXPECT_EQ(pixels.sum().z, 0);
    EXPECT_EQ(pixels.values.front().a, 0.25f) << "the host's alpha";
  }
}

TEST_F(Views, ACameraCutShowsTheRightSpritesAtOnce) {
  play("burst = [{ count = 1 }]\nlifetime = 9\ndraw = 'sprite'\nsize = 1");
  const double expected = shoot({0, looking_from({0, 0, 5})}).sum().x;
  EXPECT_EQ(shoot({0.01, SceneCamera{{0, 0, 5}, {0, 0, 9}}.for_size(size)}).sum().x, 0);
  EXPECT_EQ(shoot({0.01, looking_from({0, 0, 5})}).sum().x, expected);
}

TEST_F(Views, TheHostDrawsBetweenTheStagesAndComputesInsideTheRoundTrip) {
  play(
      "burst = [{ count = 1 }]\nposition = [5, 5, 0]\n[[emitter]]\nburst = [{ count = 1 }]\ndraw = "
      "'sprite'\nsize = 500");
  const render::Buffer<int> log{gl, {.count = 1, .shared = true}};
  const auto shared = engine().interop().bind(log);
  const auto append =
      compute::Program::from_source(engine().interop().context(),
                                    "kernel void k(global int* v, int d) { *v = *v * 10 + d; }")
          .kernel("k");
  unsigned last = 0;
  for (const auto& [stage, digit] : {std::pair{PassStage::after_post, 3},
                                     {PassStage::before_particles, 1},
                                     {PassStage::after_particles, 2}})
    last = engine().add_pass(
        {stage, {&shared}, [&, value = digit](compute::Queue& queue, const interop::Held& held) {
           queue.run(append, compute::Range{1}, held[shared], value);
         }});
  const View view{.camera = flat_camera(), .color = color};
  engine().draw(view);
  render::Framebuffer{color}.clear({0, 0, 2, 1});
  engine().finish({&view, 1}, 0);
  EXPECT_EQ(Pixels{color}.at(5, 5), V(1, 1, 3));
  engine().remove_pass(last);
  shoot();
  EXPECT_THAT(log.read(), testing::ElementsAre(12313));
}

TEST_F(Views, TellATextureFromARenderbufferOfTheSameName) {
  play("burst = [{ count = 1 }]\nposition = [5, 5, 0]");
  // GL gives out each kind's names in rising order, so the one behind catches up.
  std::vector<render::Texture> colors;
  std::vector<render::Texture> depths;
  do {
    if (depths.empty() || (!colors.empty() && depths.back().name() < colors.back().name())) {
      depths.emplace_back(
          gl, render::TextureDescriptor{
                  .size = size, .format = Format::depth32f, .kind = render::TextureKind::renderbuffer});
    } else {
      colors.emplace_back(gl, render::TextureDescriptor{.size = size, .format = Format::rgba32f});
    }
    ASSERT_LT(colors.size() + depths.size(), 1000);
  } while (colors.empty() || colors.back().name() != depths.back().name());
  depths.back().write(std::as_bytes(std::span<const float>{std::vector(std::size_t{size.x} * size.y, 1.0f)}));
  engine().frame({.camera = flat_camera(), .depth = depths.back(), .output = colors.back().name()});
  EXPECT_EQ(Pixels{colors.back()}.at(5, 5), V{1});
  EXPECT_TRUE(fails_with(
      ErrorCode::invalid_argument, [&] { engine().frame({.depth = depths.back(), .output = depths.back()}); },
      "`output`"));
}

TEST_F(Views, BadOnesAreRefusedAndAnEmptyOneOnlyPassesTime) {
  play("rate = 600");
  const render::Texture small{gl, {.size = {8, 8}}};
  const auto refused = [&](const View& view, const char* phrase) {
    return fails_with(ErrorCode::invalid_argument, [&] { engine().finish({&view, 1}, 0.05); }, phrase);
  };
  EXPECT_TRUE(refused({}, "neither"));
  EXPECT_TRUE(refused({.color = small, .output = picture}, "8x8"));
  EXPECT_TRUE(refused({.color = depth, .output = picture}, "suit"));
  EXPECT_TRUE(refused({.camera = {.projection = glm::mat4{0}}, .output = picture}, "inverted"));
  EXPECT_TRUE(refused({.output = picture, .viewport = Viewport{{60, 0}, {8, 8}}}, "viewport"));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, [&] { shoot({NAN}); }, "dt"));
  engine().frame({.dt = 0.05, .output = Picture::screen({0, 0})});
  EXPECT_EQ(particles().size(), 30);
}

using OnEveryRoute = EngineFixture<RouteTest>;

TEST_P(OnEveryRoute, TheSameSeedGivesTheSamePictureInTheHostsTextureUnderHostileState) {
  const HostTexture host{gl, size, GL_RGBA32F};
  const auto run = [&](interop::Route route, std::uint32_t seed, bool is_hostile) {
    restart({.interop = {.route = route}, .seed = seed}, true);
    play(mixed);
    const render::Texture borrowed = render::Texture::borrow(gl, host.name);
    const std::unique_ptr<HostileState> hostile{is_hostile ? new HostileState{gl} : nullptr};
    for (int frame = 0; frame < 20; ++frame) {
      render::Framebuffer{borrowed}.clear({0, 0.1, 0, 1});
      engine().frame({.dt = 0.023, .camera = looking_from({0, 1, 5}), .color = host.name});
    }
    EXPECT_TRUE(!hostile || hostile->snapshot() == hostile->as_set());
    return Pixels{borrowed};
  };
  const Pixels reference = run(interop::Route::copy, 1, false);
  EXPECT_GT(reference.sum().x, 1000);
  EXPECT_EQ(run(GetParam(), 1, true), reference);
  EXPECT_NE(run(GetParam(), 2, false), reference);
}

BATON_ON_EVERY_ROUTE(OnEveryRoute);

}  // namespace
}  // namespace baton::test
