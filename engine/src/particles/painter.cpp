#include "particles/painter.hpp"

#include <fmt/core.h>

#include "assets/sprite_texture.hpp"
#include "assets/tables.hpp"

namespace baton {
namespace {

std::string library_file(std::string_view name) {
  return "#line 1\n" +
         std::string{render::shader_library().find(fmt::format("particles/{}.glsl", name)).value_or("")};
}

render::Shader build_shader(const render::Context& gl, const Recipe& recipe) {
  const Emitter& emitter = recipe.emitter;
  const std::string head = fmt::format(
      "#version 450\n#define IS_RIBBON {:d}\n#define IS_ALIGNED {:d}\n#define IS_FLIPBOOK {:d}\n"
      "#define IS_SOFT {:d}\n#define IS_ADDITIVE {:d}\n#define HAS_TEXTURE {:d}\n#define IS_LOCAL {:d}\n{}",
      emitter.draw == Draw::ribbon, recipe.is_aligned(), recipe.is_flipbook(), emitter.softness > 0,
      emitter.blend == Blend::additive, !emitter.texture.empty(), emitter.space == Space::local,
      library_file("common"));

  std::vector<Exported::Attribute> attributes = recipe.record.attributes;
  const bool is_mesh = emitter.draw == Draw::mesh;
  if (is_mesh)
    attributes.insert(attributes.end(),
                      {{"vertex_position", 0, 3}, {"vertex_normal", 0, 3}, {"vertex_color", 0, 3}});
  std::string inputs;
  for (std::size_t location = 0; const Exported::Attribute& attribute : attributes)
    inputs +=
        fmt::format("layout(location = {}) in {} {};\n", location++,
                    attribute.floats == 1 ? "float" : fmt::format("vec{}", attribute.floats), attribute.name);
  return {gl,
          {head + inputs + library_file(is_mesh ? "mesh.vert" : "flat.vert"),
           head + library_file(is_mesh ? "mesh.frag" : "flat.frag"), emitter.name}};
}

}  // namespace

Painter::Painter(const render::Context& gl, const Recipe& recipe, const FileReader& read)
    : mesh_{make_mesh(gl, recipe, read)}, shader_{build_shader(gl, recipe)} {
  const Emitter& emitter = recipe.emitter;
  if (emitter.texture.empty()) return;
  const Place place{emitter.origin, "texture"};
  texture_ = load_named_file(
      place, place.resolve(emitter.texture), read,
      [&](std::string_view bytes, const std::string& name) { return load_sprite_texture(gl, bytes, name); });
}

render::RawMesh Painter::make_mesh(const render::Context& gl, const Recipe& recipe, const FileReader& read) {
  render::VertexLayout records{.stride = recipe.record.stride, .start = Exported::records};
  for (const Exported::Attribute& attribute : recipe.record.attributes)
    records.attributes.push_back({attribute.offset, static_cast<int>(attribute.floats)});
  if (recipe.emitter.draw != Draw::mesh) return {gl, render::Primitive::quads, records};

  const Place place{recipe.emitter.origin, "mesh"};
  const std::vector<MeshVertex> vertices =
      load_named_file(place, place.resolve(recipe.emitter.mesh), read, parse_obj);
  vertices_ = static_cast<std::uint32_t>(vertices.size());
  for (const MeshVertex& vertex : vertices) reach_ = std::max(reach_, glm::length(vertex.position));
  const render::Buffer<MeshVertex> shape{gl, {.count = vertices.size(), .label = recipe.emitter.mesh}};
  shape.write(vertices);
  return {render::Primitive::triangles,
          records,
          shape,
          {{{offsetof(MeshVertex, position), 3},
            {offsetof(MeshVertex, normal), 3},
            {offsetof(MeshVertex, color), 3}},
           sizeof(MeshVertex)}};
}

void Painter::paint(const Canvas& canvas, const Emitter& emitter, const render::RawBuffer& list) const {
  const Camera& camera = canvas.camera;
  const bool zero_to_one = camera.depth_range == DepthRange::zero_to_one;
  const glm::uvec4 viewport{canvas.viewport.origin, canvas.viewport.size};
  const auto set = [&](const char* uniform, const auto& value) {
    if (shader_.uses(uniform)) shader_.set(uniform, value);
  };
  set("view", camera.view);
  set("projection", camera.projection);
  set("inverse_projection", glm::inverse(camera.projection));
  set("viewport", glm::vec4{viewport});
  set("encodes", canvas.encodes ? 1.0f : 0.0f);
  set("stretch", emitter.stretch);
  set("flipbook", glm::vec3{emitter.frames, emitter.frame_rate});
  set("softness", glm::vec2{canvas.depth_values ? emitter.softness : 0, zero_to_one ? 0 : -1});

  const bool is_opaque = emitter.draw == Draw::mesh;
  const render::Blend translucent =
      emitter.blend == Blend::alpha ? render::Blend::over : render::Blend::additive;
  mesh_.draw_elements(
      canvas.target, shader_, list,
      {.blend = is_opaque ? render::Blend::replace : translucent,
       .depth_test = canvas.has_depth,
       .depth_write = is_opaque,
       .reversed_depth = camera.reversed_depth,
       .zero_to_one_depth = zero_to_one,
       .viewport = viewport,
       .textures = {texture_ ? &*texture_ : nullptr, emitter.softness > 0 ? canvas.depth_values : nullptr},
       .command_at = Exported::instances_command});
}

}  // namespace baton
