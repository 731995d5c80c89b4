#pragma once

#include <baton/render/mesh.hpp>

namespace baton::test {

/// Draws positions in clip space, from attribute 0, in the colour of the uniform `color`.
inline render::Shader flat_shader(const render::Context& gl) {
  return {
      gl,
      {.vertex = "#version 450\nlayout(location = 0) in vec3 p; void main() { gl_Position = vec4(p, 1); }",
       .fragment = "#version 450\nuniform vec4 color; out vec4 o; void main() { o = color; }"}};
}

struct Vertex {
  glm::vec3 position;
};

/// Two triangles over the whole width, from the bottom up to `top`.
inline std::array<Vertex, 6> band(float top, float depth = 0) {
  return {{{{-1, -1, depth}},
           {{1, -1, depth}},
           {{1, top, depth}},
           {{-1, -1, depth}},
           {{1, top, depth}},
           {{-1, top, depth}}}};
}

}  // namespace baton::test
