// A mesh that a kernel deforms in the very vertex buffer that GL draws it from.
#include <algorithm>
#include <iostream>

#include <baton/engine/camera.hpp>
#include <baton/interop/interop.hpp>
#include <baton/render/mesh.hpp>

#include "sample.hpp"

namespace {

using namespace baton;

struct Vertex {
  glm::vec4 position;
  glm::vec4 normal;
};

constexpr const char* ripple_source = R"(
typedef struct { float4 position, normal; } Vertex;

kernel void ripple(global Vertex* vertices, float time) {
  global Vertex* vertex = vertices + get_global_id(0);
  const float radius = length(vertex->position.xz);
  const float phase = 9 * radius - 4 * time;
  const float height = 0.25f * exp(-0.5f * radius * radius);
  const float slope = -height * (radius * cos(phase) + 9 * sin(phase));
  const float2 outward = vertex->position.xz / fmax(radius, 1e-6f);
  vertex->position.y = height * cos(phase);
  vertex->normal.xyz = (float3)(-slope * outward.x, 1, -slope * outward.y);
})";

constexpr const char* water_vertex = R"(#version 450
layout(location = 0) in vec4 position;
layout(location = 1) in vec4 normal;
uniform mat4 to_clip;
out vec3 facing;
void main() {
  gl_Position = to_clip * position;
  facing = normal.xyz;
})";

constexpr const char* water_fragment = R"(#version 450
in vec3 facing;
out vec4 color;
void main() {
  float light = max(dot(normalize(facing), normalize(vec3(-1, 1.2, 0.3))), 0);
  color = vec4(vec3(0.1, 0.5, 0.8) * (0.2 + 0.8 * light) + 0.6 * pow(light, 30), 1);
})";

// Triangles over a square of 5 m.
std::vector<Vertex> flat_square() {
  constexpr int cells = 120;
  std::vector<Vertex> vertices;
  for (int cell = 0; cell < cells * cells; ++cell) {
    for (const glm::ivec2 corner : {glm::ivec2{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}}) {
      const glm::vec2 at =
          glm::vec2{glm::ivec2{cell % cells, cell / cells} + corner - cells / 2} * (5.0f / cells);
      vertices.push_back({{at.x, 0, at.y, 1}, {0, 1, 0, 0}});
    }
  }
  return vertices;
}

void make_waves(samples::Sample& sample) {
  const interop::Interop interop{sample.gl()};
  compute::Queue queue{interop.context()};
  const compute::Kernel ripple =
      compute::Program::from_source(interop.context(), ripple_source).kernel("ripple");

  const std::vector<Vertex> flat = flat_square();
  const render::Buffer<Vertex> vertices{sample.gl(), {.count = flat.size(), .shared = true}};
  vertices.write(flat);
  const auto shared = interop.bind(vertices);

  const render::Mesh mesh{sample.gl(), render::Primitive::triangles, &Vertex::position, &Vertex::normal};
  const render::Shader water{sample.gl(), {water_vertex, water_fragment}};
  render::Texture picture{sample.gl(), sample.picture()};
  render::Texture depth{sample.gl(), {.size = sample.size(), .format = render::Format::depth24}};
  const render::Framebuffer target{picture, depth};

  while (sample.next_frame()) {
    {
      const interop::Held held = interop.acquire(queue, shared);
      queue.run(ripple, compute::Range{shared.size()}, held[shared], sample.time());
    }
    picture.resize(sample.size());
    depth.resize(sample.size());
    const Camera camera = SceneCamera{{2.6, 2.8, 3.6}, {0, -0.4, 0}, 45}.for_size(sample.size());
    water.set("to_clip", camera.projection * camera.view);
    target.clear({0.04, 0.05, 0.08, 1});
    mesh.draw(target, water, vertices, {.depth_test = true});
    sample.show(picture);
  }

  const std::vector<Vertex> drawn = vertices.read();
  const auto radius = [](const Vertex& vertex) { return std::hypot(vertex.position.x, vertex.position.z); };
  std::cout << "height " << std::ranges::min(drawn, {}, radius).position.y << " m at the centre\n";
}

}  // namespace

int main(int argc, char** argv) {
  return samples::Sample::run(argc, argv, make_waves);
}
