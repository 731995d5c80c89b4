#include <gtest/gtest.h>

#include <baton/engine/engine.hpp>
#include <baton/interop/availability.hpp>

#include "game.hpp"

// Of `baton::render`, this program names only `Context::borrow`.
namespace sdl_host {
namespace {

// The camera is the identity, so positions are in clip space. The left-hand particles are behind the wall.
constexpr std::string_view scene = R"(
    [[emitter]]
    burst = [{ time = 0, count = 1 }]
    position = [0.01, 0.51, 0]
    color = [1, 0, 0, 1]

    [[emitter]]
    burst = [{ time = 0, count = 1 }]
    position = [0.01, -0.49, 0]
    color = [0, 1, 0, 1]
    size = 0.5
    draw = "sprite"

    [[post]]
    type = "exposure"
    stops = 1)";

baton::Engine start_effects() {
  baton::Engine effects{baton::render::Context::borrow(SDL_GL_GetProcAddress)};
  const baton::Effect effect = effects.load(baton::parse_scene(scene));
  for (const float x : {-0.5f, 0.5f}) effects.spawn(effect, glm::vec3{x, 0, 0});
  effects.advance(0.1);
  return effects;
}

void play_and_check(const Game& game, baton::Engine& effects) {
  constexpr Game::Pixel bright_sky{0, 0, 0.5f, 1};
  for (int frame = 0; frame < 3; ++frame) {
    game.draw_scene();
    const auto before = game.state();
    effects.frame({.dt = 1.0 / 60, .color = game.color, .depth = game.depth});
    EXPECT_EQ(game.state(), before);

    EXPECT_NEAR(game.pixel(0.755f, 0.755f)[0], 2, 0.02) << "the splat";
    EXPECT_GT(game.pixel(0.755f, 0.255f)[1], 1) << "the sprite";
    EXPECT_EQ(game.pixel(0.255f, 0.755f), bright_sky) << "the splat behind the wall";
    EXPECT_EQ(game.pixel(0.255f, 0.255f), bright_sky) << "the sprite behind the wall";
    game.present();
  }
}

TEST(SdlHost, GetsEffectsInItsOwnTargetsThroughResizesAndKeepsItsErrors) {
  Game game;
  game.gl.Enable(0xDEAD);
  const baton::interop::Availability baton = baton::interop::check_availability(SDL_GL_GetProcAddress);
  ASSERT_TRUE(baton) << baton.reason;
  {
    baton::Engine effects = start_effects();
    for (const int side : {64, 128, 32}) {
      game.resize(side);
      play_and_check(game, effects);
    }
  }
  EXPECT_EQ(game.reported_errors, 1);
  EXPECT_EQ(game.gl.GetError(), GL_INVALID_ENUM);
  game.gl.Enable(0xDEAD);
  EXPECT_EQ(game.reported_errors, 2);
}

TEST(SdlHost, MayRestartItsVideoAndDropTheEnginesLast) {
  std::optional<baton::Engine> effects;
  for (int start = 0; start < 2; ++start) {
    Game game;
    game.resize(64);
    effects = start_effects();
    play_and_check(game, *effects);
    EXPECT_EQ(game.reported_errors, 0);
  }
  EXPECT_EQ(baton::interop::check_availability(SDL_GL_GetProcAddress).error, baton::ErrorCode::not_current);
}

}  // namespace
}  // namespace sdl_host
