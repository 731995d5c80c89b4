#include <limits>

#include <fmt/core.h>

#include <baton/core/error.hpp>
#include <baton/render/mesh.hpp>

#include "framebuffer_state.hpp"
#include "object_state.hpp"
#include "overrides.hpp"

namespace baton::render {
namespace {

auto override_viewport(const Gl& gl, glm::vec4 wanted) {
  glm::vec4 old;
  gl.GetFloati_v(GL_VIEWPORT, 0, &old.x);
  return Override{old, wanted, [&gl](glm::vec4 box) { gl.ViewportIndexedfv(0, &box.x); }};
}

auto override_depth_range(const Gl& gl) {
  glm::dvec2 old;
  gl.GetDoublei_v(GL_DEPTH_RANGE, 0, &old.x);
  return Override{old, glm::dvec2{0, 1},
                  [&gl](glm::dvec2 range) { gl.DepthRangeIndexed(0, range.x, range.y); }};
}

auto override_blend_function(const Gl& gl, Blend mode) {
  using Blending = std::array<GLuint, 6>;
  constexpr Blending additive{GL_ONE, GL_ONE, GL_ZERO, GL_ONE, GL_FUNC_ADD, GL_FUNC_ADD};
  constexpr Blending over{GL_ONE,     GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_FUNC_ADD,
                          GL_FUNC_ADD};
  Blending old{GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
               GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};
  for (GLuint& value : old) value = get_first_integer(gl, value);
  return Override{old, mode == Blend::over ? over : additive, [&gl](Blending blend) {
                    gl.BlendFuncSeparatei(0, blend[0], blend[1], blend[2], blend[3]);
                    gl.BlendEquationSeparatei(0, blend[4], blend[5]);
                  }};
}

// Unit 0 must be the active one, and stays so.
auto override_texture(const Gl& gl, GLuint unit, const Texture* texture) {
  using Bound = std::array<GLuint, 2>;
  Bound old{};
  if (texture) {
    use(*texture).ActiveTexture(GL_TEXTURE0 + unit);
    old = {get_integer(gl, GL_TEXTURE_BINDING_2D), get_integer(gl, GL_SAMPLER_BINDING)};
    gl.ActiveTexture(GL_TEXTURE0);
  }
  return Override{old, Bound{texture ? texture->name() : 0, 0}, [&gl, unit](Bound bound) {
                    gl.ActiveTexture(GL_TEXTURE0 + unit);
                    gl.BindTexture(GL_TEXTURE_2D, bound[0]);
                    gl.BindSampler(unit, bound[1]);
                    gl.ActiveTexture(GL_TEXTURE0);
                  }};
}

auto override_polygons_with_fill(const Gl& gl) {
  std::array<GLint, 2> old{};  // some drivers still answer for front and back
  gl.GetIntegerv(GL_POLYGON_MODE, old.data());
  return Override{old[0], GL_FILL, [&gl](GLint mode) { gl.PolygonMode(GL_FRONT_AND_BACK, mode); }};
}

auto override_clip_control(const Gl& gl, bool zero_to_one) {
  using Control = std::array<GLuint, 2>;
  return Override{
      Control{get_integer(gl, GL_CLIP_ORIGIN), get_integer(gl, GL_CLIP_DEPTH_MODE)},
      Control{GL_LOWER_LEFT, zero_to_one ? GLuint{GL_ZERO_TO_ONE} : GLuint{GL_NEGATIVE_ONE_TO_ONE}},
      [&gl](Control control) { gl.ClipControl(control[0], control[1]); }};
}

template <std::size_t... Index>
auto override_clip_distances(const Gl& gl, std::index_sequence<Index...> /*planes*/) {
  return std::array{override_switch(gl, GL_CLIP_DISTANCE0 + Index, false)...};
}

GLenum gl_mode(Primitive primitive) {
  constexpr std::array<GLenum, 4> modes{GL_POINTS, GL_LINES, GL_TRIANGLES, GL_TRIANGLE_STRIP};
  return modes.at(static_cast<std::size_t>(primitive));
}

void describe(const Gl& gl, GLuint array, GLuint binding, GLuint first_location, const VertexLayout& layout) {
  GLuint location = first_location;
  for (const VertexLayout::Attribute& attribute : layout.attributes) {
    gl.VertexArrayAttribFormat(array, location, attribute.floats, GL_FLOAT, GL_FALSE,
                               static_cast<GLuint>(attribute.offset));
    gl.VertexArrayAttribBinding(array, location, binding);
    gl.EnableVertexArrayAttrib(array, location++);
  }
}

}  // namespace

struct RawMesh::State {
  Name vertex_array;
  Primitive primitive;
  VertexLayout elements;
  GLsizei vertices_per_element = 0;  // 0 where each element is itself a vertex
  std::optional<RawBuffer> shape;

  void issue_draw(const Gl& gl, const RawBuffer& buffer, GLsizei count,
                  std::optional<std::size_t> command_at) const {
    const GLenum mode = gl_mode(primitive);
    if (command_at) {
      const Override commands{get_integer(gl, GL_DRAW_INDIRECT_BUFFER_BINDING), buffer.name(),
                              [&](GLuint name) { gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, name); }};
      // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer.
      gl.DrawArraysIndirect(mode, reinterpret_cast<const void*>(*command_at));
    } else if (vertices_per_element != 0) {
      gl.DrawArraysInstanced(mode, 0, vertices_per_element, count);
    } else {
      gl.DrawArrays(mode, 0, count);
    }
  }
};

RawMesh::RawMesh(const Context& context, Primitive primitive, const VertexLayout& elements)
    : state_{std::make_unique<State>(
          State{create_name<&Gl::CreateVertexArrays, &Gl::DeleteVertexArrays>(context, "mesh"), primitive,
                elements, primitive == Primitive::quads ? 4 : 0})} {
  if (elements.stride == 0) throw Error{ErrorCode::invalid_argument, "mesh", "its layout has no stride"};
  const Gl& gl = enter(context, "mesh");
  describe(gl, state_->vertex_array.get(), 0, 0, elements);
  gl.VertexArrayBindingDivisor(state_->vertex_array.get(), 0, primitive == Primitive::quads ? 1 : 0);
  check(context, "mesh");
}

RawMesh::RawMesh(Primitive primitive, const VertexLayout& elements, const RawBuffer& shape,
                 const VertexLayout& shape_layout)
    : RawMesh{shape.context(), primitive, elements} {
  if (shape_layout.stride == 0 || shape_layout.start >= shape.size_bytes())
    throw Error{ErrorCode::invalid_argument, shape.label(), "holds no vertex in that layout"};
  const Gl& gl = use(shape);
  const GLuint array = state_->vertex_array.get();
  state_->shape = shape.alias();
  state_->vertices_per_element =
      static_cast<GLsizei>((shape.size_bytes() - shape_layout.start) / shape_layout.stride);
  describe(gl, array, 1, static_cast<GLuint>(elements.attributes.size()), shape_layout);
  gl.VertexArrayBindingDivisor(array, 0, 1);
  gl.VertexArrayVertexBuffer(array, 1, shape.name(), static_cast<GLintptr>(shape_layout.start),
                             static_cast<GLsizei>(shape_layout.stride));
  check(shape.context(), "mesh");
}

RawMesh::RawMesh(RawMesh&&) noexcept = default;
RawMesh& RawMesh::operator=(RawMesh&&) noexcept = default;
RawMesh::~RawMesh() = default;

void RawMesh::draw_elements(const Framebuffer& target, const Shader& shader, const RawBuffer& vertices,
                            const DrawOptions& options) const {
  const VertexLayout& layout = state_->elements;
  const std::size_t available =
      (vertices.size_bytes() - std::min(layout.start, vertices.size_bytes())) / layout.stride;
  const std::size_t count = options.count.value_or(available);
  if (count > available || count > std::numeric_limits<GLsizei>::max())
    throw Error{ErrorCode::out_of_range, vertices.label(),
                fmt::format("cannot draw {} of its {} elements", count, available)};
  use(target);
  use(vertices);
  if (const std::optional<RawBuffer>& shape = state_->shape) use(*shape);
  enter(shader.context(), "shader");
  const Gl& gl = enter(state_->vertex_array.context(), "mesh");
  const GLuint array = state_->vertex_array.get();

  const Override framebuffer{get_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING), target.name(),
                             [&](GLuint name) { gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, name); }};
  const Override bound_array{get_integer(gl, GL_VERTEX_ARRAY_BINDING), array, gl.BindVertexArray};
  const auto program = override_program(gl, shader.name());
  const auto viewport = override_viewport(gl, options.viewport.value_or(glm::uvec4{0, 0, target.size()}));
  const PlainWrites plain{gl};
  const auto blending = override_first_switch(gl, GL_BLEND, options.blend != Blend::replace);
  const auto blend_function = override_blend_function(gl, options.blend);
  const Override active_unit{get_integer(gl, GL_ACTIVE_TEXTURE), GLuint{GL_TEXTURE0}, gl.ActiveTexture};
  const std::array textures{override_texture(gl, 0, options.textures[0]),
                            override_texture(gl, 1, options.textures[1])};
  const auto polygons = override_polygons_with_fill(gl);
  const auto clip_control = override_clip_control(gl, options.zero_to_one_depth);
  const auto clip_distances = override_clip_distances(gl, std::make_index_sequence<8>{});
  const auto depth_range = override_depth_range(gl);
  const auto depth_writes = override_depth_writes(gl, options.depth_write);
  const Override depth_function{get_integer(gl, GL_DEPTH_FUNC),
                                options.reversed_depth ? GLuint{GL_GREATER} : GLuint{GL_LESS}, gl.DepthFunc};
  const std::array switches{override_switch(gl, GL_DEPTH_TEST, options.depth_test),
                            override_switch(gl, GL_FRAMEBUFFER_SRGB, true),
                            override_switch(gl, GL_STENCIL_TEST, false),
                            override_switch(gl, GL_CULL_FACE, false),
                            override_switch(gl, GL_DEPTH_CLAMP, false),
                            override_switch(gl, GL_POLYGON_OFFSET_FILL, false),
                            override_switch(gl, GL_SAMPLE_ALPHA_TO_COVERAGE, false),
                            override_switch(gl, GL_COLOR_LOGIC_OP, false)};

  const auto stride = static_cast<GLsizei>(layout.stride);
  gl.VertexArrayVertexBuffer(array, 0, vertices.name(), static_cast<GLintptr>(layout.start), stride);
  state_->issue_draw(gl, vertices, static_cast<GLsizei>(count), options.command_at);
  // An attached buffer would keep its memory after it is deleted.
  gl.VertexArrayVertexBuffer(array, 0, 0, 0, stride);
  check(vertices.context(), vertices.label());
}

}  // namespace baton::render
