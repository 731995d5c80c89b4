// Two galaxies collide. Every star pulls every other, a tile at a time through local memory.
#include <iostream>
#include <random>

#include <glm/gtc/quaternion.hpp>

#include <baton/engine/camera.hpp>
#include <baton/interop/interop.hpp>
#include <baton/render/mesh.hpp>

#include "sample.hpp"

namespace {

using namespace baton;

constexpr std::size_t star_count = 4096;
constexpr std::size_t tile = 64;
constexpr float softening = 0.01f;  // a squared distance

struct Star {
  glm::vec4 position;  // w is the mass
  glm::vec4 velocity;  // w is the potential there
};

constexpr const char* gravity_source = R"(
typedef struct { float4 position, velocity; } Star;

kernel void pull(global Star* stars, local float4* tile, float dt) {
  const float4 own = stars[get_global_id(0)].position;
  float4 sum = (float4)(0, 0, 0, own.w * rsqrt(SOFTENING));  // cancels the star's own potential
  for (size_t first = 0; first < get_global_size(0); first += get_local_size(0)) {
    // Each item fetches one star, and then all of the group use them all.
    tile[get_local_id(0)] = stars[first + get_local_id(0)].position;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t i = 0; i < get_local_size(0); ++i) {
      const float3 way = tile[i].xyz - own.xyz;
      const float nearness = rsqrt(way.x * way.x + way.y * way.y + way.z * way.z + SOFTENING);
      sum += tile[i].w * nearness * (float4)(way * nearness * nearness, -1);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  global Star* star = stars + get_global_id(0);
  star->velocity = (float4)(star->velocity.xyz + sum.xyz * dt, sum.w);
}

kernel void move(global Star* stars, float dt) {
  stars[get_global_id(0)].position.xyz += stars[get_global_id(0)].velocity.xyz * dt;
})";

constexpr const char* star_vertex = R"(#version 450
layout(location = 0) in vec4 position;
uniform mat4 view, projection;
out vec2 corner;
out vec3 tint;
void main() {
  corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2 - 1;
  gl_Position = projection * (view * vec4(position.xyz, 1) + vec4(0.04 * corner, 0, 0));
  tint = gl_InstanceID % 2 == 0 ? vec3(0.7, 0.4, 0.15) : vec3(0.2, 0.4, 0.8);
})";

constexpr const char* star_fragment = R"(#version 450
in vec2 corner;
in vec3 tint;
out vec4 color;
void main() { color = vec4(tint * exp(-5 * dot(corner, corner)), 1); })";

// Each is a heavy core with a disc of light stars in circular orbits.
std::vector<Star> two_galaxies() {
  std::mt19937 random;
  const auto uniform = [&] { return static_cast<float>(random()) * 0x1p-32f; };
  std::vector<Star> stars;
  for (std::size_t i = 0; i < star_count; ++i) {
    const float side = i % 2 == 0 ? -1 : 1;
    const glm::mat3 tilt{glm::angleAxis(0.2f + 0.3f * side, glm::vec3{1, 0, 0})};
    const float radius = i < 2 ? 0 : 0.2f + uniform();
    const float angle = 6.2832f * uniform();
    const float speed = radius * std::pow(radius * radius + softening, -0.75f) * std::sqrt(1 + 0.1f * radius);
    const glm::vec3 outward{std::cos(angle), 0, std::sin(angle)};
    const glm::vec3 forward{-outward.z, 0, outward.x};
    stars.push_back({{side * glm::vec3{1.8, 0, -0.9} + tilt * outward * radius, i < 2 ? 1 : 0.2 / star_count},
                     {side * glm::vec3{-0.05, 0, 0.3} + tilt * forward * speed, 0}});
  }
  return stars;
}

void report_energy(const char* when, const std::vector<Star>& stars) {
  double kinetic = 0;
  double potential = 0;
  for (const auto& [position, velocity] : stars) {
    kinetic += position.w * glm::dot(glm::vec3{velocity}, glm::vec3{velocity}) / 2;
    potential += position.w * velocity.w / 2;
  }
  std::cout << when << " kinetic " << kinetic << " potential " << potential << '\n';
}

void collide(samples::Sample& sample) {
  const interop::Interop interop{sample.gl()};
  compute::Queue queue{interop.context()};
  const auto program = compute::Program::from_source(interop.context(), gravity_source,
                                                     {.defines = {{"SOFTENING", softening}}});
  const compute::Kernel pull = program.kernel("pull");
  const compute::Kernel move = program.kernel("move");

  const render::Buffer<Star> stars{sample.gl(), {.count = star_count, .shared = true}};
  stars.write(two_galaxies());
  const auto shared = interop.bind(stars);
  // The leapfrog method: half a move, a pull, and the other half.
  const auto step = [&](float dt) {
    const interop::Held held = interop.acquire(queue, shared);
    const compute::Range all = compute::Range{star_count}.in_groups_of(tile);
    queue.run(move, all, held[shared], dt / 2);
    queue.run(pull, all, held[shared], compute::Local<glm::vec4>::per_item(), dt);
    queue.run(move, all, held[shared], dt / 2);
  };

  const render::Mesh mesh{sample.gl(), render::Primitive::quads, &Star::position};
  const render::Shader glow{sample.gl(), {star_vertex, star_fragment}};
  render::Texture picture{sample.gl(), sample.picture()};
  const render::Framebuffer target{picture};

  step(0);
  report_energy("start", stars.read());
  while (sample.next_frame()) {
    step(samples::Sample::dt);
    picture.resize(sample.size());
    const Camera camera = SceneCamera{{0, 5.5, 4}, {0, 0, 0}, 40}.for_size(sample.size());
    glow.set("view", camera.view);
    glow.set("projection", camera.projection);
    target.clear({0, 0, 0.02, 1});
    mesh.draw(target, glow, stars, {.blend = render::Blend::additive});
    sample.show(picture);
  }
  step(0);
  report_energy("end", stars.read());
}

}  // namespace

int main(int argc, char** argv) {
  return samples::Sample::run(argc, argv, collide);
}
