#include <limits>

#include <fmt/core.h>

#include <baton/core/error.hpp>
#include <baton/render/mesh.hpp>

#include "framebuffer_state.hpp"
#include "object_state.hpp"
#include "overrides.hpp"

namespace baton::render {
namespace {

auto override_viewport(const Gl& gl, glm::vec2 size) {
  glm::vec4 old;
  gl.GetFloati_v(GL_VIEWPORT, 0, &old.x);
  return Override{old, glm::vec4{0, 0, size}, [&gl](glm::vec4 box) { gl.ViewportIndexedfv(0, &box.x); }};
}

auto override_blend_with_addition(const Gl& gl) {
  using Blending = std::array<GLuint, 6>;
  Blending old{GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
               GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
  for (GLuint& value : old) value = get_first_integer(gl, value);
  return Override{old, Blending{GL_ONE, GL_ONE, GL_ZERO, GL_ONE, GL_FUNC_ADD, GL_FUNC_ADD},
                  [&gl](Blending blend) {
                    gl.BlendFuncSeparatei(0, blend[0], blend[1], blend[2], blend[3]);
                    gl.BlendEquationSeparatei(0, blend[4], blend[5]);
                  }};
}

auto override_polygons_with_fill(const Gl& gl) {
  std::array<GLint, 2> old{};  // some drivers still answer for front and back
  gl.GetIntegerv(GL_POLYGON_MODE, old.data());
  return Override{old[0], GL_FILL, [&gl](GLint mode) { gl.PolygonMode(GL_FRONT_AND_BACK, mode); }};
}

auto override_clip_control_with_default(const Gl& gl) {
  using Control = std::array<GLuint, 2>;
  return Override{Control{get_integer(gl, GL_CLIP_ORIGIN), get_integer(gl, GL_CLIP_DEPTH_MODE)},
                  Control{GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE},
                  [&gl](Control control) { gl.ClipControl(control[0], control[1]); }};
}

template <std::size_t... Index>
auto override_clip_distances(const Gl& gl, std::index_sequence<Index...> /*planes*/) {
  return std::array{override_switch(gl, GL_CLIP_DISTANCE0 + Index, false)...};
}

void issue_draw(const Gl& gl, Primitive primitive, GLsizei count) {
  switch (primitive) {
    case Primitive::points:
      gl.DrawArrays(GL_POINTS, 0, count);
      break;
    case Primitive::lines:
      gl.DrawArrays(GL_LINES, 0, count);
      break;
    case Primitive::triangles:
      gl.DrawArrays(GL_TRIANGLES, 0, count);
      break;
    case Primitive::quads:
      gl.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
      break;
  }
}

}  // namespace

struct RawMesh::State {
  Name vertex_array;
  Primitive primitive;
  std::size_t stride;
};

RawMesh::RawMesh(const Context& context, Primitive primitive, std::size_t stride,
                 std::initializer_list<Attribute> attributes)
    : state_{std::make_unique<State>(
          State{create_name<&Gl::CreateVertexArrays, &Gl::DeleteVertexArrays>(context, "mesh"), primitive,
                stride})} {
  const Gl& gl = enter(context, "mesh");
  const GLuint array = state_->vertex_array.get();
  GLuint location = 0;
  for (const Attribute& attribute : attributes) {
    gl.VertexArrayAttribFormat(array, location, attribute.floats, GL_FLOAT, GL_FALSE,
                               static_cast<GLuint>(attribute.offset));
    gl.VertexArrayAttribBinding(array, location, 0);
    gl.EnableVertexArrayAttrib(array, location++);
  }
  gl.VertexArrayBindingDivisor(array, 0, primitive == Primitive::quads ? 1 : 0);
  check(context, "mesh");
}

RawMesh::RawMesh(RawMesh&&) noexcept = default;
RawMesh& RawMesh::operator=(RawMesh&&) noexcept = default;
RawMesh::~RawMesh() = default;

void RawMesh::draw_elements(const Framebuffer& target, const Shader& shader, const RawBuffer& vertices,
                            const DrawOptions& options) const {
  const std::size_t available = vertices.size_bytes() / state_->stride;
  const std::size_t count = options.count.value_or(available);
  if (count > available || count > std::numeric_limits<GLsizei>::max())
    throw Error{ErrorCode::out_of_range, vertices.label(),
                fmt::format("cannot draw {} of its {} elements", count, available)};
  use(target);
  use(vertices);
  enter(shader.context(), "shader");
  const Gl& gl = enter(state_->vertex_array.context(), "mesh");
  const GLuint array = state_->vertex_array.get();

  const Override framebuffer{get_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING), target.name(),
                             [&](GLuint name) { gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, name); }};
  const Override bound_array{get_integer(gl, GL_VERTEX_ARRAY_BINDING), array, gl.BindVertexArray};
  const auto program = override_program(gl, shader.name());
  const auto viewport = override_viewport(gl, target.size());
  const PlainWrites plain{gl};
  const auto blending = override_first_switch(gl, GL_BLEND, options.blend == Blend::additive);
  const auto addition = override_blend_with_addition(gl);
  const auto polygons = override_polygons_with_fill(gl);
  const auto clip_control = override_clip_control_with_default(gl);
  const auto clip_distances = override_clip_distances(gl, std::make_index_sequence<8>{});
  const auto depth_writes = override_depth_writes(gl, true);
  const Override depth_function{get_integer(gl, GL_DEPTH_FUNC), GLuint{GL_LESS}, gl.DepthFunc};
  const std::array switches{override_switch(gl, GL_DEPTH_TEST, options.depth_test),
                            override_switch(gl, GL_FRAMEBUFFER_SRGB, true),
                            override_switch(gl, GL_STENCIL_TEST, false),
                            override_switch(gl, GL_CULL_FACE, false),
                            override_switch(gl, GL_DEPTH_CLAMP, false),
                            override_switch(gl, GL_COLOR_LOGIC_OP, false)};

  const auto stride = static_cast<GLsizei>(state_->stride);
  gl.VertexArrayVertexBuffer(array, 0, vertices.name(), 0, stride);
  issue_draw(gl, state_->primitive, static_cast<GLsizei>(count));
  // An attached buffer would keep its memory after it is deleted.
  gl.VertexArrayVertexBuffer(array, 0, 0, 0, stride);
  check(vertices.context(), vertices.label());
}

}  // namespace baton::render
