// Ink in a 2D fluid, by Stam's "Stable Fluids". Drag to stir; until you do, it stirs itself.
// The fluid lives in OpenCL's own buffers, and only the picture is shared.
#include <algorithm>
#include <iostream>

#include <baton/interop/interop.hpp>

#include "sample.hpp"

namespace {

using namespace baton;

constexpr glm::ivec2 grid{256, 144};
constexpr int pressure_rounds = 20;

// Lengths are in cells, and velocities in cells a step. The edges wrap around.
constexpr const char* fluid_source = R"(
#define HERE ((int2)(get_global_id(0), get_global_id(1)))
#define CELL(x, y) cell(HERE + (int2)(x, y))

int cell(int2 at) { return (at.y + 8 * HEIGHT) % HEIGHT * WIDTH + (at.x + 8 * WIDTH) % WIDTH; }

float4 between(global const float4* field, float2 at) {
  const int2 low = convert_int2_rtn(at);
  const float2 f = at - convert_float2(low);
  return mix(mix(field[cell(low)], field[cell(low + (int2)(1, 0))], f.x),
             mix(field[cell(low + (int2)(0, 1))], field[cell(low + 1)], f.x), f.y);
}

// Each cell takes what the flow carries to it, and what the spoon adds.
kernel void carry(global const float4* flow, global const float4* from, global float4* to, float2 spoon,
                  float4 added, float kept) {
  const float2 at = convert_float2(HERE);
  const float2 way = at - spoon;
  to[CELL(0, 0)] = kept * between(from, at - clamp(flow[CELL(0, 0)].xy, -50.0f, 50.0f)) +
                   added * exp(-dot(way, way) / 20);
}

kernel void measure(global const float4* flow, global float* outflow) {
  outflow[CELL(0, 0)] = flow[CELL(0, 0)].x - flow[CELL(-1, 0)].x + flow[CELL(0, 0)].y - flow[CELL(0, -1)].y;
}

// One of Jacobi's iterations towards the pressure that cancels the outflow.
kernel void relax(global const float* outflow, global const float* from, global float* to) {
  const float around = from[CELL(1, 0)] + from[CELL(-1, 0)] + from[CELL(0, 1)] + from[CELL(0, -1)];
  to[CELL(0, 0)] = mix(from[CELL(0, 0)], (around - outflow[CELL(0, 0)]) / 4, 0.9f);
}

kernel void press(global const float* pressure, global float4* flow) {
  flow[CELL(0, 0)].xy -= (float2)(pressure[CELL(1, 0)], pressure[CELL(0, 1)]) - pressure[CELL(0, 0)];
}

kernel void paint(global const float4* ink, write_only image2d_t picture) {
  const float2 at = (convert_float2(HERE) + 0.5f) / convert_float2(get_image_dim(picture));
  const float3 amount = between(ink, at * (float2)(WIDTH, HEIGHT) - 0.5f).xyz;
  write_imagef(picture, HERE, (float4)(sqrt(amount / (amount + 0.6f)), 1));
})";

// A buffer to read, and one for its next state.
template <class T>
struct Field {
  explicit Field(compute::Queue& queue)
      : now{queue.context(), {.count = std::size_t{grid.x} * grid.y}},
        next{queue.context(), {.count = now.size()}} {
    queue.fill(now, T{0});
  }
  void flip() { std::swap(now, next); }

  compute::Buffer<T> now;
  compute::Buffer<T> next;
};

void stir(samples::Sample& sample) {
  const interop::Interop interop{sample.gl()};
  compute::Queue queue{interop.context()};
  const auto program = compute::Program::from_source(interop.context(), fluid_source,
                                                     {.defines = {{"WIDTH", grid.x}, {"HEIGHT", grid.y}}});
  const compute::Kernel carry = program.kernel("carry");
  const compute::Kernel measure = program.kernel("measure");
  const compute::Kernel relax = program.kernel("relax");
  const compute::Kernel press = program.kernel("press");
  const compute::Kernel paint = program.kernel("paint");
  const compute::Range cells{grid.x, grid.y};

  Field<glm::vec4> flow{queue};
  Field<glm::vec4> ink{queue};
  Field<float> pressure{queue};
  const compute::Buffer<float> outflow{interop.context(), {.count = pressure.now.size()}};
  render::Texture picture{sample.gl(), sample.picture()};
  const interop::SharedImage shared = interop.bind(picture, Access::write_only);

  bool stirs_itself = true;
  while (sample.next_frame()) {
    const float t = sample.time();
    const render::Input input = sample.input();
    stirs_itself = stirs_itself && input.drag == glm::vec2{0};
    glm::vec2 spoon = glm::vec2{input.cursor.x, 1 - input.cursor.y} * glm::vec2{grid};
    glm::vec2 push = input.drag * glm::vec2{grid.x, -grid.y} / glm::vec2{sample.size()};
    if (stirs_itself) {
      spoon = glm::vec2{grid} * (0.5f + 0.25f * glm::vec2{std::sin(1.7f * t), std::sin(3.4f * t)});
      push = {std::cos(1.7f * t), std::cos(3.4f * t)};
    }
    const glm::vec4 hue = glm::pow(0.5f + 0.5f * glm::cos(2 * t + glm::vec4{0, 2.1, 4.2, 0}), glm::vec4{3});

    queue.run(carry, cells, flow.now, ink.now, ink.next, spoon, hue * (push == glm::vec2{0} ? 0.0f : 1.0f),
              0.997f);
    queue.run(carry, cells, flow.now, flow.now, flow.next, spoon, glm::vec4{push, 0, 0}, 0.999f);
    ink.flip();
    flow.flip();
    queue.run(measure, cells, flow.now, outflow);
    for (int round = 0; round < pressure_rounds; ++round, pressure.flip())
      queue.run(relax, cells, outflow, pressure.now, pressure.next);
    queue.run(press, cells, pressure.now, flow.now);

    picture.resize(sample.size());
    {
      const interop::Held held = interop.acquire(queue, shared);
      queue.run(paint, compute::Range{sample.size().x, sample.size().y}, ink.now, held[shared]);
    }
    sample.show(picture);
  }

  std::cout << "outflow " << std::ranges::max(queue.read(outflow));
  queue.run(measure, cells, flow.now, outflow);
  std::cout << " pressed " << std::ranges::max(queue.read(outflow)) << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  return samples::Sample::run(argc, argv, stir);
}
