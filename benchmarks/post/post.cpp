#include <glm/gtc/packing.hpp>

#include <baton/engine/engine.hpp>
#include <baton/testing/drivers.hpp>

#include "harness.hpp"
#include "post/gl_post.hpp"
#include "same_picture.hpp"

namespace baton::bench {
namespace {

// A gradient behind slanted tiles, whose edges give FXAA work, and small bright lamps.
std::vector<std::uint64_t> tiled_wall(glm::uvec2 size) {
  std::vector<std::uint64_t> halves(std::size_t{size.x} * size.y);
  for (std::size_t i = 0; i < halves.size(); ++i) {
    const glm::vec2 at = glm::vec2(i % size.x, i / size.x) / static_cast<float>(size.y);
    const glm::vec2 slanted = glm::vec2{at.x + 0.17f * at.y, at.y - 0.11f * at.x + 1} * 12.0f;
    const glm::ivec2 tile{slanted};
    glm::vec3 color =
        glm::vec3{0.1f + 0.4f * at.x, 0.3f, 0.8f - 0.6f * at.y} * ((tile.x + tile.y) % 2 == 0 ? 1 : 0.2f);
    if (tile.x % 3 == 0 && tile.y % 4 == 0 && glm::length(glm::fract(slanted) - 0.5f) < 0.1f)
      color = {20, 12, 5};
    halves[i] = glm::packHalf4x16({color, 1});
  }
  return halves;
}

struct BatonPost {
  BatonPost(glm::uvec2 size, const std::vector<Block>& chain)
      : scene{gl, {.size = size, .shared = true}},
        picture{gl, {.size = size, .format = render::Format::rgba8, .shared = true}} {
    const std::vector<std::uint64_t> wall = tiled_wall(size);
    scene.write(std::as_bytes(std::span{wall}));
    engine.post().replace(chain);
  }

  void frame() { engine.frame({.color = scene, .output = picture}); }

  render::Context gl = test::new_context();
  Engine engine{gl, {.read_file = [](const std::filesystem::path&) { return warming_cube(); }}};
  render::Texture scene;
  render::Texture picture;
};

void post_with_round_trip(benchmark::State& state, glm::uvec2 size, PostRecipe recipe) {
  BatonPost baton{size, baton_chain(recipe)};
  measure(state, [&] { baton.frame(); }, [&] { baton.gl.finish(); });
}

// So many views share one round trip that it comes to about 1 µs for each on a GPU.
void post_without_round_trip(benchmark::State& state, glm::uvec2 size, const std::vector<Block>& chain) {
  BatonPost baton{size, chain};
  std::vector<View> views(baton.gl.info().is_software ? 8 : 256,
                          {.color = baton.scene, .output = baton.picture});
  std::optional<render::Texture> depth;
  if (baton.engine.post().reads_depth()) {
    depth.emplace(baton.gl, render::TextureDescriptor{.size = size, .format = render::Format::depth32f});
    const std::vector<float> halfway(std::size_t{size.x} * size.y, 0.5f);
    depth->write(std::as_bytes(std::span{halfway}));
    for (View& view : views) view.depth = *depth;
  }
  for (unsigned id = 0; View & view : views) view.id = id++;
  const auto run = [&] {
    baton.engine.finish(views, 0);
    baton.gl.finish();
  };
  run();
  while (state.KeepRunningBatch(std::ssize(views))) run();
}

template <class Contender>
void post_in_gl(benchmark::State& state, glm::uvec2 size, PostRecipe recipe) {
  BatonPost baton{size, baton_chain(recipe)};
  baton.frame();
  // Its own scene, in storage that GL chose.
  const render::Texture scene{baton.gl, {.size = size}};
  const std::vector<std::byte> pixels = baton.scene.read<std::byte>();
  scene.write(pixels);
  const Contender contender{baton.gl, size, recipe};
  measure(state, [&] { contender.run(scene.name()); }, [&] { baton.gl.finish(); });
  require_same_picture(state, baton.picture.read<std::uint8_t>(),
                       contender.picture().template read<std::uint8_t>());
}

void add_post_cases(const std::string& name, glm::uvec2 size, PostRecipe recipe) {
  const auto add = [&](const std::string& case_size, const char* contender, auto run) {
    add_case("post", case_size, contender, [=](benchmark::State& state) { run(state, size, recipe); });
  };
  add(name, "baton", post_with_round_trip);
  add(name, "typical", post_in_gl<TypicalPost>);
  add_case("post", name + "-no-trip", "baton",
           [=](benchmark::State& state) { post_without_round_trip(state, size, baton_chain(recipe)); });
  add(name + "-no-trip", "strong", post_in_gl<StrongPost>);
}

const bool post_registered = [] {
  add_post_cases("1080p", {1920, 1080}, PostRecipe::whole_row);
  add_post_cases("4K", {3840, 2160}, PostRecipe::whole_row);
  add_post_cases("bloom", {1920, 1080}, PostRecipe::bloom_and_tonemap);
  // What each costs alone, with the read and the write that fused effects share.
  for (const PostEffectType& type : built_in_post_effects()) {
    Block effect{type.name};
    if (type.name == "lut") effect.values = {{"file", "warming.cube"}};
    add_case("effect", type.name, "baton",
             [=](benchmark::State& state) { post_without_round_trip(state, {1920, 1080}, {effect}); });
  }
  return true;
}();

}  // namespace
}  // namespace baton::bench
