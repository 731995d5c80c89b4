#include "probe.hpp"

#include <glm/vec4.hpp>

#include "route_driver.hpp"

namespace baton::interop {

void run_known_value_round_trips(const render::Context& gl, const Interop& interop) {
  // Odd and larger than a tile, so that a wrong pitch or tiling shows.
  constexpr glm::uvec2 size{37, 19};
  constexpr std::size_t count = std::size_t{size.x} * size.y;
  interop.provide_storage();
  const render::Buffer<glm::vec4> buffer{gl, {count, true, "probe buffer"}};
  const render::Texture input{gl, {size, render::Format::rgba32f, true, "probe input"}};
  const render::Texture output{gl, {size, render::Format::rgba32f, true, "probe output"}};
  const auto shared_buffer = interop.bind(buffer);
  const auto shared_input = interop.bind(input, Access::read_only);
  const auto shared_output = interop.bind(output, Access::write_only);
  const compute::Kernel swap =
      compute::Program::from_library(interop.context(), "interop/probe.cl").kernel("swap");
  compute::Queue queue{interop.context()};

  // A driver that copies once and then serves a cache passes the first trip only.
  for (const float trip : {1.0f, 2.0f}) {
    std::vector<glm::vec4> in_buffer;
    std::vector<glm::vec4> in_texture;
    for (std::size_t i = 0; i < count; ++i) {
      in_buffer.emplace_back(i, trip, 3, 4);
      in_texture.emplace_back(5, 6, trip, i);
    }
    buffer.write(in_buffer);
    input.write(std::as_bytes(std::span{in_texture}));

    Held held = interop.acquire(queue, shared_buffer, shared_input, shared_output);
    queue.run(swap, compute::Range{size.x, size.y}, held[shared_buffer], held[shared_input],
              held[shared_output]);
    held.release();

    if (buffer.read() != in_texture || output.read<glm::vec4>() != in_buffer)
      refuse("the known-value round trip", "OpenGL saw the wrong values");
  }
}

}  // namespace baton::interop
