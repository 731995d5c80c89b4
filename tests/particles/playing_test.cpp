#include <thread>

#include "particles/engine_test.hpp"

namespace baton::test {
namespace {

using Playing = EngineTest;
using testing::Each;
using V = glm::vec3;

const std::string lively =
    "rate = 3000\nburst = [{ time = 0.21, count = 99 }]\ncapacity = 1100\nlifetime = [0.2, 0.6]\nspeed = [1, "
    "4]\n"
    "force = [{ type = 'gravity' }, { type = 'curl-noise' }]\ncollider = [{ type = 'plane', position = [0, "
    "-0.5, 0] }]\n"
    "[[emitter]]\nname = 'child'\nparent = 'e'\non = 'collision'\ncount = 2\nspeed = 1\ndraw = "
    "'sprite'\nblend = 'alpha'";

TEST_F(Playing, GivesTheSameParticlesAtAnyFrameRateAndAfterASeek) {
  play(lively);
  const auto parents = positions(after(1));
  const auto children = positions(particles("child"));
  ASSERT_GT(counts().dropped, 0);
  ASSERT_GT(children.size(), 500);
  for (const int fps : {24, 60, 144, 1000}) {
    engine().seek(0);
    for (int frame = 0; frame < fps; ++frame)
      engine().frame({.dt = 1.0 / fps, .camera = flat_camera(), .output = picture});
    EXPECT_EQ(positions(particles()), parents) << fps;
    EXPECT_EQ(positions(particles("child")), children) << fps;
  }
}

TEST_F(Playing, CapsCatchingUpAndPausesAndScalesTime) {
  play("burst = [{ count = 1 }]\nlifetime = 99\nvelocity = [1, 0, 0]");
  shoot({2, flat_camera()});
  EXPECT_DOUBLE_EQ(engine().time(), 4.0 / 60);
  engine().set_paused(true);
  shoot({0.01, flat_camera()});
  engine().set_paused(false);
  engine().set_time_scale(0.01);
  for (int frame = 1; frame <= 200; ++frame) {
    engine().finish({}, 1.0 / 60);
    ASSERT_NEAR(particles().at(0).position.x, (4 + 0.01 * frame) / 60, 1e-5);
  }
}

TEST_F(Playing, MovesAsSmoothlyAfterDays) {
  engine().advance(3 * 24 * 3600 + 0.001);
  play("rate = 1000\nvelocity = [1, 0, 0]");
  for (int frame = 0; frame < 30; ++frame)
    for (const ParticleState& particle : after(0.007)) ASSERT_NEAR(particle.position.x, particle.age, 1e-6);
  EXPECT_EQ(particles().size(), 210);
}

TEST_F(Playing, ASeekBackReplaysEachInstanceFromItsOwnSpawn) {
  play("rate = 100\nlifetime = 9");
  engine().advance(1);
  engine().spawn(effect);
  EXPECT_EQ(after(1).size(), 300);
  engine().seek(0.5);
  EXPECT_EQ(particles().size(), 50);
  engine().seek(1.5);
  EXPECT_EQ(particles().size(), 200);
}

TEST_F(Playing, ThousandsOfInstancesKeepTheirParticlesWhileOthersComeAndGo) {
  std::vector instances{play("burst = [{ count = 5 }]\nlifetime = 9")};
  for (int i = 1; i < 3000; ++i) {
    instances.push_back(engine().spawn(effect, V{i, 0, 0}));
    if (i % 500 == 0) engine().advance(0.01);
  }
  for (std::size_t i = 0; i < instances.size(); i += 2) engine().remove(instances[i]);
  const Instance late = engine().spawn(effect, V{-1, 0, 0}, {.settings = {.emitting = false}});
  const Particles all = after(0.01);
  EXPECT_EQ(all.size(), 1500 * 5);
  for (const ParticleState& particle : all)
    ASSERT_EQ(particle.instance, instances.at(static_cast<std::size_t>(particle.position.x)));
  engine().emit(late, "e", 2);
  EXPECT_EQ(after(0.01).size(), 1500 * 5 + 2);
}

TEST_F(Playing, TakesCallsFromAGameThreadAndIgnoresStaleHandles) {
  const Instance stale = play("rate = 100\nlifetime = 9");
  engine().remove(stale);
  std::thread game{[&] {
    for (int i = 0; i < 200; ++i) {
      const Instance instance = engine().spawn(effect, {}, {.settings = {.emitting = false}});
      engine().teleport(instance, V{3, 0, 0});
      engine().set(effect, "e.position", V{0, 4, 0});
      engine().emit(instance, "e", 1);
      engine().move(stale, V{1});
      engine().stop(stale);
    }
    EXPECT_TRUE(fails_with(ErrorCode::not_current, [&] { engine().advance(0); }));
  }};
  for (int frame = 0; frame < 20; ++frame) engine().finish({}, 0.01);
  game.join();
  EXPECT_EQ(positions(after(0.01)), std::vector(200, V{3, 4, 0}));
  engine().unload(effect);
  EXPECT_EQ(engine().spawn(effect), Instance{});
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, [&] { engine().move(stale, V{NAN}); }));
}

TEST_F(Playing, AStoppedInstanceGoesWhenItsLastParticleHasDied) {
  const Instance instance = play("rate = 100\nlifetime = 0.5");
  engine().set(instance, {.rate = 2});
  engine().advance(0.2);
  engine().stop(instance);
  EXPECT_EQ(after(0.2).size(), 40);
  engine().advance(0.5);
  engine().emit(instance, "e", 5);
  EXPECT_EQ(after(0.1).size(), 0);
}

TEST_F(Playing, ValuesChangeLiveAndBadOnesLeaveItAsItWas) {
  play("burst = [{ count = 1 }]\nlifetime = 9\nforce = [{ type = 'gravity' }]");
  engine().set(effect, "e.gravity.acceleration", {2, 0, 0});
  const auto refused = [&](ErrorCode code, const char* path, const Value& value, const char* phrase) {
    return fails_with(code, [&] { engine().set(effect, path, value); }, phrase);
  };
  EXPECT_TRUE(refused(ErrorCode::invalid_argument, "e.rate", -1, "between"));
  EXPECT_TRUE(refused(ErrorCode::invalid_argument, "e.raet", 1, "'rate'"));
  EXPECT_TRUE(refused(ErrorCode::invalid_argument, "e.gravty.acceleration", 1, "\"gravity\""));
  EXPECT_TRUE(refused(ErrorCode::invalid_argument, "e.gravity.acceleration", 1, "three numbers"));
  EXPECT_TRUE(refused(ErrorCode::unsupported, "e.draw", "sprite", "while the effect plays"));
  EXPECT_THAT(after(1).at(0).position, IsNear(V{1, 0, 0}, 1e-4f));
}

TEST_F(Playing, ABadSceneNamesItsPlaceAndLeavesTheRunningOne) {
  play("rate = 100\nlifetime = 9");
  const auto refused = [&](ErrorCode code, const std::string& keys, const char* place, const char* phrase) {
    return fails_with(
        code, [&] { engine().load(parse_scene("[[emitter]]\n" + keys, "bad.toml")); }, place, phrase);
  };
  EXPECT_TRUE(refused(ErrorCode::file_unreadable, "draw = 'sprite'\ntexture = 'gone.png'",
                      "bad.toml:3: 'texture'", "gone.png"));
  EXPECT_TRUE(refused(ErrorCode::malformed_file, "draw = 'sprite'\ntexture = 'LICENSE'",
                      "bad.toml:3: 'texture'", "PNG"));
  EXPECT_TRUE(refused(ErrorCode::out_of_memory, "report = ['birth', 'death']\ncapacity = 2_000_000_000",
                      "bad.toml:3: 'capacity'", "MiB"));
  EXPECT_TRUE(refused(ErrorCode::malformed_file, "[[emitter.force]]\ntype = 'gravty'", "bad.toml:3: 'type'",
                      "\"gravity\""));
  EXPECT_TRUE(refused(ErrorCode::malformed_file, "[[emitter.force]]\ntype = 'drag'\n\ncoeficient = 1",
                      "bad.toml:5", "'coefficient'"));
  EXPECT_TRUE(refused(ErrorCode::malformed_file, "collider = [{ type = 'plane', normal = [0, 0, 0] }]",
                      "bad.toml:2: 'normal'", "0, 0"));
  EXPECT_TRUE(
      refused(ErrorCode::malformed_file, "shape = { type = 'mesh' }", "bad.toml:2: 'file'", "missing"));
  EXPECT_TRUE(
      refused(ErrorCode::malformed_file, "[[post]]\ntype = 'nonsense'", "bad.toml:3: 'type'", "nonsense"));
  EXPECT_EQ(after(1).size(), 100);
}

TEST_F(Playing, FusesAHostsModifiersWithTheirBuffersImagesAndAttributes) {
  engine().add_modifier(
      {"charge",
       Stage::initializer,
       "void charge_initializer(Particle* p, global const int* table) { p->charge = (float2)(table[1], 0); }",
       {{.name = "table", .kind = ParameterKind::buffer, .element_type = "int"}},
       {{"charge", 2}}});
  engine().add_modifier(
      {"electric-field",
       Stage::force,
       R"(void electric_field_force(Particle* p, Forces* forces, float scale, read_only image2d_t field) {
                              forces->acceleration += read_imagef(field, (int2)(0)).xyz * p->charge.x * scale;
                              p->charge.y += forces->seconds;
                            })",
       {{"scale", ParameterKind::number, 1}, {"field", ParameterKind::image}},
       {{"charge", 2}}});
  engine().add_modifier({"clock", Stage::appearance,
                         "void clock_appearance(Particle* p, Look* look) { look->color.x = p->charge.y; }"});

  const compute::Context& context = engine().interop().context();
  const auto field = std::make_shared<compute::Image>(context, compute::ImageDescriptor{.width = 1});
  compute::Queue{context}.fill(*field, glm::vec4{1, 2, 0, 0});
  const auto table =
      std::make_shared<compute::Buffer<int>>(compute::Buffer<int>::copy_of(context, std::array{0, 3}));
  effect = engine().load(Scene{.emitters = {{.name = "e",
                                             .bursts = {{0, 1}},
                                             .lifetime = 9,
                                             .initializers = {{"charge", {{"table", table}}}},
                                             .forces = {{"electric-field", {{"scale", 2}, {"field", field}}}},
                                             .appearance = {{"clock"}}}}});
  engine().spawn(effect);
  EXPECT_THAT(after(2).at(0).position, IsNear(V{12, 24, 0}, 1e-3f));
  EXPECT_THAT(shoot().sum(), IsNear(V{2, 1, 1}, 1e-3));
}

TEST_F(Playing, ASceneBringsCodeOnlyIfThatIsAllowedAndItsNamesNeverBecomeCode) {
  const Scene scene = parse_scene(R"(
    [[modifier]]
    name = "lift"
    source = "void lift_force(Particle* p, Forces* forces, float amount) { forces->acceleration.y += amount; }"
    parameter = [{ name = "amount", default = 4 }]
    [[emitter]]
    name = "\"*/ #error \n{}"
    burst = [{ count = 1 }]
    force = [{ type = "lift" }])");
  EXPECT_TRUE(fails_with(ErrorCode::access_denied, [&] { engine().load(scene); }, "scene:2", "--allow-code"));
  effect = restart({.allow_code = true}).load(scene);
  engine().spawn(effect);
  engine().advance(0.5);
  EXPECT_NEAR(particles(scene.emitters[0].name).at(0).position.y, 0.5, 1e-5);
}

TEST_F(Playing, LoadsInTheBackgroundAndThrowsABrokenKernelsLogLater) {
  effect = engine().load_in_background(parse_scene("[[emitter]]\nname = 'e'\nlifetime = 999"));
  engine().emit(engine().spawn(effect), "e", 4);
  while (!engine().is_ready(effect)) engine().finish({}, 1e-4);
  EXPECT_EQ(after(0.01).size(), 4);

  engine().add_modifier(
      {"broken", Stage::force, "\nvoid broken_force(Particle* p, Forces* f) { nonsense; }"});
  const Effect broken = engine().load_in_background({.emitters = {{.forces = {{"broken"}}}}});
  EXPECT_TRUE(fails_with(
      ErrorCode::build_failed, [&] { engine().wait_until_ready(); }, "broken_force:2", "nonsense"));
  EXPECT_FALSE(engine().is_ready(broken));
  EXPECT_EQ(after(0.01).size(), 4);
}

TEST_F(Playing, AFailedLoadInTheBackgroundIsLoggedAndNeverFailsAFrame) {
  std::string logged;
  restart({.interop = {.log =
                           [&](LogLevel level, std::string_view message) {
                             if (level == LogLevel::warning) logged += message;
                           }}},
          true);
  const Effect broken =
      engine().load_in_background(parse_scene("[[emitter]]\nshape = { type = 'mesh', file = 'gone.obj' }"));
  engine().spawn(broken);
  for (int frame = 0; frame < 5000 && logged.find("gone.obj") == std::string::npos; ++frame) {
    engine().finish({}, 0.01);
    std::this_thread::sleep_for(std::chrono::milliseconds{2});
  }
  EXPECT_THAT(logged, testing::HasSubstr("gone.obj"));
  EXPECT_TRUE(fails_with(ErrorCode::file_unreadable, [&] { engine().is_ready(broken); }, "scene:2: 'file'"));
  EXPECT_FALSE(engine().is_ready(broken));
}

TEST_F(Playing, LoadsASceneAndItsFilesThroughTheHostsCallback) {
  files["pak/fx/a.toml"] =
      "[[emitter]]\nname = 'e'\nburst = [{ count = 9 }]\nshape = { type = 'mesh', file = 'parts\\top.obj' }";
  files["pak/fx/parts/top.obj"] = "v 0 7 0\nv 1 7 0\nv 0 7 1\nf 1 2 3";
  effect = engine().load("pak/fx/a.toml");
  engine().spawn(effect);
  EXPECT_THAT(positions(after(0)),
              testing::AllOf(testing::SizeIs(9), Each(IsNear(V{0.5, 7, 0.5}, V{0.5, 0, 0.5}))));
}

}  // namespace
}  // namespace baton::test
