#include "particles/players.hpp"

#include <baton/engine/engine.hpp>

#include "particles/typical_particles.hpp"
#include "post/gl_post.hpp"

namespace baton::bench {
namespace {

glm::mat4 to_clip_of(const Show& show) {
  const Camera camera = show.camera.for_size(full_hd);
  return camera.projection * camera.view;
}

class BatonPlayer : public Player {
 public:
  BatonPlayer(const render::Context& gl, const Show& show)
      : show_{show},
        engine_{gl},
        picture_{gl, {.size = full_hd, .format = render::Format::rgba8, .shared = true}} {
    engine_.post().replace(baton_chain(PostRecipe::bloom_and_tonemap));
    std::vector<Effect> effects;
    effects.reserve(show.fountains.size());
    for (const Fountain& fountain : show.fountains)
      effects.push_back(engine_.load(Scene{.emitters = {fountain.emitter()}}));
    for (const Placement& placement : show.placements)
      instances_.push_back(
          engine_.spawn(effects[placement.fountain], placement.position, {.seed = placement.seed}));
    engine_.advance(0);
  }

  void skip() override {
    move();
    engine_.advance(frame_seconds);
  }
  void frame() override {
    move();
    engine_.frame({.dt = frame_seconds, .camera = show_.camera.for_size(full_hd), .output = picture_});
  }
  const render::Texture& picture() const override { return picture_; }

 private:
  void move() {
    for (std::size_t i = 0; i < instances_.size(); ++i)
      engine_.move(instances_[i], show_.placements[i].position);
  }

  const Show& show_;
  Engine engine_;
  render::Texture picture_;
  std::vector<Instance> instances_;
};

class TypicalPlayer : public Player {
 public:
  // Half floats blend faster, but lose the light of dim particles.
  TypicalPlayer(const render::Context& gl, const Show& show)
      : gl_{gl},
        show_{show},
        scene_{gl,
               {.size = full_hd,
                .format = show.population() > 5e6 || gl.info().is_software ? render::Format::rgba32f
                                                                           : render::Format::rgba16f}},
        target_{scene_},
        post_{gl, full_hd, PostRecipe::bloom_and_tonemap} {
    // A storage buffer holds at most 2 GB.
    const std::size_t together = show.population() > 2e7 ? 1 : show.placements.size();
    for (std::size_t first = 0; first < show.placements.size(); first += together) {
      const auto placements = std::span{show.placements}.subspan(first, together);
      parts_.emplace_back(TypicalParticles{gl, show.fountains, placements}, placements);
    }
  }

  void skip() override {
    for (auto& [particles, placements] : parts_) particles.step(placements);
  }
  void frame() override {
    const render::Gl& gl = gl_.state().gl;
    gl.BindFramebuffer(GL_FRAMEBUFFER, target_.name());
    gl.Viewport(0, 0, full_hd.x, full_hd.y);
    gl.Clear(GL_COLOR_BUFFER_BIT);
    for (const auto& [particles, placements] : parts_) particles.draw(to_clip_of(show_), full_hd);
    post_.run(scene_.name());
    skip();
  }
  const render::Texture& picture() const override { return post_.picture(); }

 private:
  render::Context gl_;
  const Show& show_;
  render::Texture scene_;
  render::Framebuffer target_;
  TypicalPost post_;
  std::deque<std::pair<TypicalParticles, std::span<const Placement>>> parts_;
};

// 32 bytes a particle in rings, splatted by a compute shader.
class RingPlayer : public Player {
 public:
  RingPlayer(const render::Context& gl, const Show& show, bool is_fused)
      : gl_{gl},
        show_{show},
        is_fused_{is_fused},
        sums_{gl, {.count = std::size_t{full_hd.x} * full_hd.y}},
        step_{pass("#define STEPS 1\n#define SPLATS 0")},
        splat_{pass(is_fused ? "#define STEPS 1\n#define SPLATS 1" : "#define STEPS 0\n#define SPLATS 1")},
        post_{gl, full_hd, PostRecipe::bloom_and_tonemap, shader_file("splat_sums.glsl")} {
    const Fountain& fountain = show.fountains.front();
    for (const Placement& placement : show.placements)
      rings_.push_back({{fountain, placement},
                        {gl, {.count = fountain.capacity()}},
                        {gl, {.count = fountain.capacity()}}});
    const render::Gl& table = gl.state().gl;
    for (const GlProgram* program : {&step_, &splat_}) {
      table.UseProgram(program->name());
      rings_.front().emitter.set_fountain_uniforms(table, program->name());
    }
    const glm::mat4 to_clip = to_clip_of(show);
    table.UniformMatrix4fv(12, 1, GL_FALSE, &to_clip[0].x);
  }

  void skip() override { run(step_, true); }
  void frame() override {
    gl_.state().gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 2, sums_.name());
    run(splat_, is_fused_);
    post_.run();
    if (!is_fused_) skip();
  }
  const render::Texture& picture() const override { return post_.picture(); }

 private:
  struct Ring {
    GlEmitter emitter;
    render::Buffer<glm::vec4> places;
    render::Buffer<glm::vec4> velocities;
  };

  GlProgram pass(std::string_view switches) const {
    return {gl_, {{GL_COMPUTE_SHADER, glsl(switches, {"splat_sums.glsl", "fountain.glsl", "ring.glsl"})}}};
  }

  void run(const GlProgram& program, bool steps) {
    const render::Gl& gl = gl_.state().gl;
    gl.UseProgram(program.name());
    for (Ring& ring : rings_) {
      const std::array names{ring.places.name(), ring.velocities.name()};
      gl.BindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, names.size(), names.data());
      if (steps) ring.emitter.set_birth_uniforms(gl, show_.placements.front().position);
      dispatch_items(gl, ring.emitter.fountain().capacity());
    }
    gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
  }

  render::Context gl_;
  const Show& show_;
  bool is_fused_;
  render::Buffer<glm::uvec4> sums_;
  GlProgram step_;
  GlProgram splat_;
  StrongPost post_;
  std::vector<Ring> rings_;
};

}  // namespace

std::unique_ptr<Player> make_player(std::string_view contender, const render::Context& gl, const Show& show) {
  if (contender == "baton") return std::make_unique<BatonPlayer>(gl, show);
  if (contender == "typical") return std::make_unique<TypicalPlayer>(gl, show);
  return std::make_unique<RingPlayer>(gl, show, contender == "fused");
}

}  // namespace baton::bench
