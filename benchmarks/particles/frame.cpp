// The rows `frame`, `crowd` and `capacity`.
#include <map>

#include <baton/engine/engine.hpp>
#include <baton/testing/drivers.hpp>

#include "harness.hpp"
#include "particles/players.hpp"
#include "post/gl_post.hpp"
#include "same_picture.hpp"

namespace baton::bench {
namespace {

constexpr std::size_t mebi = 1 << 20;

// However many particles there are, the picture is as bright.
Fountain fountain_of(double population, double all_particles) {
  Fountain fountain{.population = population};
  fountain.dim(0.1 * mebi / all_particles);
  return fountain;
}

// In parts that fit GL's largest storage buffer.
Show one_fountain(std::size_t particles) {
  const std::size_t parts = std::max<std::size_t>(particles / (16 * mebi), 1);
  const auto all = static_cast<double>(particles);
  Show show{{fountain_of(all / static_cast<double>(parts), all)}, {}};
  for (std::uint32_t seed = 0; seed < parts; ++seed) show.placements.push_back({.seed = seed});
  return show;
}

Show crowd_of_fountains(unsigned effects, unsigned instances_each) {
  Show show{.camera = {.position = {0, 25, 45}, .target = {0, 0, 0}}};
  for (unsigned effect = 0; effect < effects; ++effect) {
    const float along = static_cast<float>(effect) / static_cast<float>(effects);
    Fountain fountain{.population = 500,
                      .lifetime = {0.5, 1.5},
                      .speed = {0.5f, 1 + along},
                      .velocity = {0, 2 + 3 * along, 0},
                      .drag = along};
    fountain.colors[0].b = 4 * along;
    fountain.dim(0.1);
    show.fountains.push_back(fountain);
    for (unsigned i = 0; i < instances_each; ++i)
      show.placements.push_back({effect, effect * instances_each + i});
  }
  return show;
}

// Each on a circle of its own.
void walk(Show& show, int step) {
  for (Placement& placement : show.placements) {
    const auto nth = static_cast<float>(placement.seed);
    const float radius = 25 * std::sqrt((nth + 1) / static_cast<float>(show.placements.size()));
    const float angle = 2.4f * nth + 0.003f * static_cast<float>(step);
    placement.position = {radius * std::cos(angle), 1, radius * std::sin(angle)};
  }
}

// Plays until as many die as are born. The first contender of a case gives the picture that the others must
// match.
void play(benchmark::State& state, const std::string& name, std::string_view contender, Show show,
          bool walks) {
  const render::Context gl = test::new_context();
  if (gl.info().is_software && show.population() > mebi) throw Skip{"too large for a CPU"};
  int step = 0;
  if (walks) walk(show, step);
  const std::unique_ptr<Player> player = make_player(contender, gl, show);
  while (step * frame_seconds < show.fountains.front().lifetime.max + 0.1) {
    ++step;
    if (walks) walk(show, step);
    player->skip();
  }
  player->frame();
  static std::map<std::string, std::vector<std::uint8_t>> pictures;
  const std::vector<std::uint8_t> picture = player->picture().read<std::uint8_t>();
  if (const auto [first, is_first] = pictures.try_emplace(name, picture); !is_first)
    require_same_picture(state, first->second, picture);

  measure_frames(
      state, [&] { player->frame(); }, [&] { gl.finish(); },
      [&] {
        if (walks) walk(show, ++step);
      });
}

void fill_the_card(benchmark::State& state, double particles, bool is_compact) {
  const render::Context gl = test::new_context();
  if (gl.info().is_software) throw Skip{"too large for a CPU"};
  Engine engine{gl};
  // NVIDIA gives one allocation, and so one emitter, at most a quarter of the card.
  const int parts = static_cast<int>(std::ceil(particles / 5e8));
  Emitter part = fountain_of(particles / parts, particles).emitter();
  part.name.clear();
  if (is_compact) part.compact_range = part.compact_speed = 16;
  const Scene scene{.emitters = std::vector(parts, part), .post = baton_chain(PostRecipe::bloom_and_tonemap)};
  const Effect effect = engine.load(scene);
  engine.spawn(effect, Placement{}.position);
  engine.advance(Fountain{}.lifetime.max);
  const render::Texture picture{gl, {.size = full_hd, .format = render::Format::rgba8, .shared = true}};
  const Frame frame{.dt = frame_seconds, .camera = scene.camera.for_size(full_hd), .output = picture};
  measure_frames(state, [&] { engine.frame(frame); }, [&] { gl.finish(); });
  engine.wait_for_reports();
  double live = 0;
  const Statistics counted = engine.statistics(effect).value_or(Statistics{});
  for (const EmitterStatistics& each : counted.emitters) live += static_cast<double>(each.live);
  state.counters["live"] = live;
  if (live < 0.99 * particles) throw std::runtime_error{"too few particles are alive"};
}

const bool has_frame_cases = [] {
  for (const std::size_t particles : {mebi / 16, mebi / 4, mebi, 4 * mebi, 16 * mebi, 64 * mebi, 128 * mebi})
    for (const char* contender : {"baton", "typical", "strong", "fused"})
      add_frame_case("frame", size_name(particles), contender, [=](benchmark::State& state) {
        play(state, size_name(particles), contender, one_fountain(particles), false);
      });
  for (const char* contender : {"baton", "typical"})
    add_frame_case("crowd", "2000", contender, [=](benchmark::State& state) {
      play(state, "crowd", contender, crowd_of_fountains(20, 100), true);
    });
  add_frame_case("capacity", "500M", "baton",
                 [](benchmark::State& state) { fill_the_card(state, 5e8, false); });
  add_frame_case("capacity", "1000M-compact", "baton",
                 [](benchmark::State& state) { fill_the_card(state, 1e9, true); });
  return true;
}();

}  // namespace
}  // namespace baton::bench
