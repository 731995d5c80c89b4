#include <numbers>

#include <glm/ext/matrix_transform.hpp>

#include "particles/engine_test.hpp"
#include "support/flat_shader.hpp"

namespace baton::test {
namespace {

using Motion = EngineTest;
using V = glm::vec3;

const std::string lone = "burst = [{ count = 1 }]\nlifetime = 100\n";

TEST_F(Motion, FollowsTheClosedFormUnderGravityDragAndWind) {
  play(
      "rate = 50\nlifetime = 9\nposition = [1, 2, 3]\nvelocity = [4, 9, 0]\n"
      "force = [{ type = 'gravity' }, { type = 'drag' }, { type = 'wind', velocity = [0, 0, 6], coefficient "
      "= 0.5 }]");
  for (const double drag : {0.0, 0.7, 40.0}) {
    engine().set(effect, "e.drag.coefficient", drag);
    engine().seek(0);
    const double k = drag + 0.5;
    const glm::dvec3 terminal = (glm::dvec3{0, -9.81, 0} + 0.5 * glm::dvec3{0, 0, 6}) / k;
    const Particles all = after(2.345);
    ASSERT_EQ(all.size(), 117);
    for (const ParticleState& particle : all) {
      const double decay = std::exp(-k * particle.age);
      const glm::dvec3 excess = glm::dvec3{4, 9, 0} - terminal;
      EXPECT_THAT(particle.velocity, IsNear(terminal + excess * decay, 1e-4f));
      EXPECT_THAT(
          particle.position,
          IsNear(glm::dvec3{1, 2, 3} + terminal * double{particle.age} + excess * (1 - decay) / k, 1e-4f));
    }
  }
}

TEST_F(Motion, KeepsAnOrbitRoundAndOnTime) {
  play(lone +
           "position = [2, 0, 0]\nvelocity = [0, 0, 2]\nforce = [{ type = 'attractor', strength = 8, radius "
           "= 0.001 }]",
       V{0, 7, 0});
  EXPECT_THAT(after(10 * std::numbers::pi).at(0).position, IsNear(V{2, 7, 0}, 0.02f));
  EXPECT_NEAR(glm::distance(after(40).at(0).position, V{0, 7, 0}), 2, 1e-3);
}

TEST_F(Motion, AVortexTurnsAboutItsAxisAndPullsIn) {
  play(lone +
       "position = [2, 5, 0]\nforce = [{ type = 'vortex', axis = [0, 3, 0], radius = 2, strength = 6, pull = "
       "3 }]");
  EXPECT_THAT(after(1.0 / 60).at(0).velocity, IsNear(V{-3, 0, -6} / 60.0f, 1e-5f));
}

TEST_F(Motion, AVectorFieldIsInterpolatedInsideItsBoxOnly) {
  files["ramp.fga"] = "2,1,1,\r\n0,-1,-1, 4,1,1,\r\n0,0,0, 0,0,8,\r\n";
  const std::string field = "force = [{ type = 'vector-field', file = 'ramp.fga', position = [1, 0, 0] }]\n";
  play(lone + field + "position = [2, 0, 0]");
  EXPECT_THAT(after(0.5).at(0).velocity, IsNear(V{0, 0, 1}, 1e-5f));
  play(lone + field + "position = [0.9, 0, 0]");
  EXPECT_EQ(after(0.5).at(0).velocity, V{0});
}

TEST_F(Motion, CurlNoisePushesWithItsStrength) {
  play(
      "burst = [{ count = 20_000 }]\nshape = { type = 'box', size = [90, 90, 90] }\nforce = [{ type = "
      "'curl-noise', strength = 6 }]");
  double squares = 0;
  for (const ParticleState& particle : after(1.0 / 60))
    squares += glm::dot(particle.velocity, particle.velocity) * 3600;
  EXPECT_NEAR(std::sqrt(squares / 20'000), 6, 0.3);
}

TEST_F(Motion, BouncesToTheSquareOfItsRestitutionAndComesToRest) {
  play(lone +
       "position = [0, 5, 0]\nforce = [{ type = 'gravity' }]\ncollider = [{ type = 'plane', position = [0, "
       "1, 0], bounce = 0.7 }]");
  const double fall = std::sqrt(2 * 4 / 9.81);
  double impact = fall;
  for (const double kept : {0.7, 0.49, 0.343}) {
    engine().seek(impact + fall * kept);
    EXPECT_NEAR(particles().at(0).position.y, 1 + 4 * kept * kept, 1e-3);
    impact += 2 * fall * kept;
  }
  for (int frame = 0; frame < 300; ++frame) ASSERT_GE(after(0.0137).at(0).position.y, 1 - 1e-6);
  EXPECT_THAT(particles().at(0).position, IsNear(V{0, 1, 0}, 1e-5f));
  EXPECT_THAT(particles().at(0).velocity, IsNear(V{0}, 1e-5f));
}

TEST_F(Motion, SlidesToAStopAsCoulombSays) {
  play(lone +
       "velocity = [6, 0, 0]\nforce = [{ type = 'gravity' }]\ncollider = [{ type = 'plane', bounce = 0, "
       "friction = 0.5 }]");
  EXPECT_NEAR(after(3).at(0).position.x, 36 / (2 * 0.5 * 9.81), 0.06);
  EXPECT_THAT(particles().at(0).velocity, IsNear(V{0}, 1e-5f));
}

TEST_F(Motion, ReflectsOffSolidsOfEveryKind) {
  files["cube.obj"] = cube_obj;
  for (const char* solid : {"type = 'sphere', radius = 2", "type = 'box', size = [9, 4, 4], turn = 90",
                            "type = 'distance-field', file = 'cube.obj', scale = 2"}) {
    play(lone +
         "position = [7, 3, 0]\nvelocity = [-4, 0, 0]\ncollider = [{ position = [1, 3, 0], bounce = 0.5, " +
         solid + " }]");
    EXPECT_THAT(after(2.01).at(0).position, IsNear(V{3 + 2 * 1.01, 3, 0}, 2e-3f)) << solid;
    EXPECT_THAT(particles().at(0).velocity, IsNear(V{2, 0, 0}, 2e-3f)) << solid;
  }
}

TEST_F(Motion, StaysInsideAContainer) {
  const std::string gas = "burst = [{ count = 2000 }]\nlifetime = 9\nspeed = [1, 20]\n";
  play(gas + "collider = [{ type = 'sphere', radius = 2, inside = true, bounce = 1 }]");
  for (const V position : positions(after(1.234))) ASSERT_LE(glm::length(position), 2.001f);
  play(gas + "collider = [{ type = 'box', size = [2, 4, 6], inside = true, bounce = 1 }]");
  EXPECT_THAT(positions(after(1.234)), testing::Each(IsNear(V{0}, V{1.001, 2.001, 3.001})));
}

TEST_F(Motion, DiesOnAColliderThatKills) {
  play(lone + "position = [0, 1, 0]\nvelocity = [0, -1, 0]\ncollider = [{ type = 'plane', kill = true }]");
  EXPECT_EQ(after(0.98).size(), 1);
  EXPECT_EQ(after(0.05).size(), 0);
}

TEST_F(Motion, BouncesOffTheHostsDepthBufferUnderEveryProjection) {
  const render::Texture color{gl, {size}};
  const render::Texture depth{gl, {size, render::Format::depth32f}};
  const render::Framebuffer scene{color, depth};
  const render::Buffer<Vertex> floor{gl, {.count = 3}};
  const glm::mat4 view = glm::lookAt(V{0, 6, 5}, V{0}, V{0, 1, 0});
  for (const Camera& camera :
       {Camera{view, glm::perspective(1.0f, 1.0f, 0.5f, 50.0f)},
        Camera{view, glm::perspectiveRH_ZO(1.0f, 1.0f, 50.0f, 0.5f), DepthRange::zero_to_one, true},
        Camera{view, glm::ortho<float>(-4, 4, -4, 4, 0, 20)}}) {
    std::vector<Vertex> corners;
    for (const V corner : {V{-9, 0, 3}, V{9, 0, 3}, V{0, 0, -9}}) {
      const glm::vec4 clip = camera.projection * view * glm::vec4{corner, 1};
      corners.push_back({V{clip} / clip.w});
    }
    floor.write(corners);
    scene.clear_depth(camera.reversed_depth ? 0 : 1);
    render::Mesh<Vertex>{gl, render::Primitive::triangles, &Vertex::position}.draw(
        scene, flat_shader(gl), floor,
        {.depth_test = true,
         .reversed_depth = camera.reversed_depth,
         .zero_to_one_depth = camera.reversed_depth});

    play(lone + "position = [0, 2, 0]\nvelocity = [1, -4, 0]\ncollider = [{ type = 'depth', bounce = 0.5 }]");
    for (int frame = 0; frame < 60; ++frame) shoot({1.0 / 60, camera, color, depth});
    EXPECT_THAT(particles().at(0).position, IsNear(V{1, 1, 0}, 0.02f));
    EXPECT_THAT(particles().at(0).velocity, IsNear(V{1, 2, 0}, 0.02f));
  }
}

}  // namespace
}  // namespace baton::test
