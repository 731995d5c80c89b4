// The row `sorted`: a step, and a list of the particles from back to front. Nobody draws it.
#include <bit>

#include <glm/gtc/matrix_access.hpp>

#include <baton/engine/engine.hpp>
#include <baton/testing/drivers.hpp>

#include "harness.hpp"
#include "particles/typical_particles.hpp"

namespace baton::bench {
namespace {

Fountain smoke_fountain() {
  return {.population = 1e6};
}
// Far enough back to see them all, since Baton leaves out what is not in view.
constexpr SceneCamera smoke_camera{.position = {0, 2, 20}};
constexpr glm::uvec2 no_picture{16, 9};
constexpr int steps_to_fill = 246;

glm::vec4 depth_plane() {
  return -glm::row(smoke_camera.for_size(no_picture).view, 2);
}

// The first contender gives the depths that the other must match, in number and in order.
void require_same_depths(std::span<const glm::vec3> positions) {
  static std::vector<float> first;
  std::vector<float> depths;
  for (const glm::vec3 position : positions)
    depths.push_back(glm::dot(depth_plane(), glm::vec4{position, 1}));
  if (first.empty()) first = depths;
  constexpr double few = 1000;  // deaths that rounding moves to another step
  bool agree = std::abs(static_cast<double>(depths.size()) - smoke_fountain().population) < 10 * few &&
               std::abs(static_cast<double>(std::ssize(depths) - std::ssize(first))) < few;
  for (std::size_t i = 1; agree && i < std::min(depths.size(), first.size()) - 1000; ++i)
    agree = depths[i] <= depths[i - 1] + 1e-3f && std::abs(depths[i] - first[i]) < 0.05f;
  if (!agree) throw std::runtime_error{"the list is not the fountain's particles from back to front"};
}

void sorted_by_baton(benchmark::State& state) {
  const render::Context gl = test::new_context();
  Engine engine{gl};
  Emitter emitter = smoke_fountain().emitter();
  emitter.draw = Draw::exported;
  emitter.blend = Blend::alpha;
  emitter.exports = {"position", "size", "color"};
  const Effect effect = engine.load(Scene{.emitters = {emitter}});
  engine.spawn(effect, Placement{}.position, {.seed = 0});
  engine.advance((steps_to_fill - 1) * frame_seconds);
  const render::Texture picture{gl, {.size = no_picture, .shared = true}};
  const auto frame = [&] {
    engine.frame({.dt = frame_seconds, .camera = smoke_camera.for_size(no_picture), .output = picture});
  };
  frame();

  const Exported list = engine.exported(effect, emitter.name);
  const std::vector<float> floats = render::Buffer<float>::borrow(gl, list.buffer).read();
  std::vector<glm::vec3> positions(std::bit_cast<std::uint32_t>(floats.front()));
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const float* record = &floats.at((Exported::records + i * list.stride) / sizeof(float));
    positions[i] = {record[0], record[1], record[2]};
  }
  require_same_depths(positions);
  measure_frames(state, frame, [&] { gl.finish(); });
}

class BitonicSort {
 public:
  static constexpr GLuint length = 1 << 20;

  explicit BitonicSort(const render::Context& gl)
      : gl_{gl},
        pairs_{gl, {.count = length}},
        first_{pass("FIRST")},
        wide_{pass("WIDE")},
        narrow_{pass("NARROW")} {}

  void run(const TypicalParticles& particles) const {
    const render::Gl& gl = gl_.state().gl;
    const auto dispatch = [&](GLuint groups) {
      gl.DispatchCompute(groups, 1, 1);
      gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
    };
    particles.bind();
    gl.BindBufferBase(GL_SHADER_STORAGE_BUFFER, 5, pairs_.name());
    gl.UseProgram(first_.name());
    const glm::vec4 plane = depth_plane();
    gl.Uniform4fv(1, 1, &plane.x);
    gl.Uniform1ui(2, particles.live_side());
    dispatch(length / block);
    for (GLuint run = 2 * block; run <= length; run *= 2) {
      GLuint stride = run / 2;
      gl.UseProgram(wide_.name());
      for (; stride >= block; stride /= 4) {
        gl.Uniform2ui(0, run, stride);
        dispatch(length / block / 2);
      }
      gl.UseProgram(narrow_.name());
      gl.Uniform2ui(0, run, stride);
      dispatch(length / block);
    }
  }
  const render::Buffer<glm::uvec2>& pairs() const { return pairs_; }

 private:
  static constexpr GLuint block = 2048;
  GlProgram pass(const std::string& name) const {
    return {gl_,
            {{GL_COMPUTE_SHADER, glsl("#define BLOCK " + std::to_string(block) + "\n#define " + name,
                                      {"lists.glsl", "bitonic.glsl"})}}};
  }

  render::Context gl_;
  render::Buffer<glm::uvec2> pairs_;
  GlProgram first_;
  GlProgram wide_;
  GlProgram narrow_;
};

void sorted_typically(benchmark::State& state) {
  const render::Context gl = test::new_context();
  const std::array fountains{smoke_fountain()};
  const std::array placements{Placement{}};
  TypicalParticles particles{gl, fountains, placements};
  const BitonicSort sort{gl};
  const auto frame = [&] {
    particles.step(placements);
    sort.run(particles);
  };
  for (int step = 1; step < steps_to_fill; ++step) particles.step(placements);
  frame();

  gl.state().gl.MemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  const auto states = particles.particles().read();
  std::vector<glm::vec3> positions;
  for (const glm::uvec2 pair : sort.pairs().read())
    if (pair.x != 0) positions.emplace_back(states.at(pair.y)[0]);
  require_same_depths(positions);
  measure_frames(state, frame, [&] { gl.finish(); });
}

const bool has_sorted_cases = [] {
  add_frame_case("sorted", "1M", "baton", sorted_by_baton);
  add_frame_case("sorted", "1M", "typical", sorted_typically);
  return true;
}();

}  // namespace
}  // namespace baton::bench
