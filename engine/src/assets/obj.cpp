#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <glm/geometric.hpp>
#include <glm/gtc/color_space.hpp>
#include <tiny_obj_loader.h>

#include <baton/core/error.hpp>

#include "assets/tables.hpp"
#include "assets/text.hpp"

namespace baton {
namespace {

glm::vec3 element(const std::vector<float>& numbers, int index, const std::string& name) {
  const std::size_t first = 3 * static_cast<std::size_t>(index);
  if (index < 0 || first >= numbers.size())
    throw Error{ErrorCode::malformed_file, name, "a face names a vertex or normal that the file lacks"};
  const glm::vec3 value{numbers[first], numbers[first + 1], numbers[first + 2]};
  if (!std::isfinite(glm::dot(value, value)))
    throw Error{ErrorCode::malformed_file, name, "holds a number that is far too large"};
  return value;
}

// The reader takes whatever is not a number for 0, and stops at a decimal comma.
void check_numbers(std::string_view line, const std::string& name, std::size_t line_number) {
  const std::string_view keyword = take_word(line, " \t");
  if (keyword != "v" && keyword != "vn") return;
  for (int count = 0;; ++count) {
    const std::string_view word = take_word(line, " \t");
    if (word.empty() && count >= 3) return;
    if (!finite_float(word))
      throw Error{ErrorCode::malformed_file, fmt::format("{}:{}", name, line_number),
                  word.empty() ? "has fewer than three numbers"
                               : fmt::format("{:?} is not a number", word.substr(0, 32)),
                  word.find(',') == std::string_view::npos ? "" : "export it with decimal points"};
  }
}

// The reader knows no comment at the end of a line, and no line that a backslash continues. Lines keep their
// numbers, for its messages.
std::string plain_lines(std::string_view text, const std::string& name) {
  std::string plain;
  std::size_t start = 0;
  std::size_t joined = 0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    line = line.substr(0, line.starts_with('#') ? 0 : std::min(line.find(" #"), line.find("\t#")));
    line = line.substr(0, line.find_last_not_of(" \t") + 1);
    ++joined;
    const bool continues = line.ends_with('\\');
    plain.append(line.substr(0, line.size() - (continues ? 1 : 0))) += ' ';
    if (continues && !text.empty()) continue;
    check_numbers(std::string_view{plain}.substr(start), name, number);
    start = plain.append(std::exchange(joined, 0), '\n').size();
  }
  return plain;
}

glm::vec3 doubled_area(glm::vec3 a, glm::vec3 b, glm::vec3 c) {
  return glm::cross(b - a, c - a);
}

}  // namespace

std::vector<MeshVertex> parse_obj(std::string_view bytes, const std::string& name) {
  tinyobj::ObjReader reader;
  if (!reader.ParseFromString(plain_lines(without_byte_order_mark(bytes), name), ""))
    throw Error{ErrorCode::malformed_file, name, reader.Error().substr(0, reader.Error().find('\n'))};
  // The reader drops such a face with only a warning.
  if (reader.Warning().find("invalid vertex index") != std::string::npos)
    throw Error{ErrorCode::malformed_file, name, "a face names a vertex that the file lacks"};

  const tinyobj::attrib_t& data = reader.GetAttrib();
  // Scanners write colours from 0 to 255.
  const float white = std::ranges::any_of(data.colors, [](float value) { return value >= 2; }) ? 255 : 1;
  std::vector<MeshVertex> vertices;
  for (const tinyobj::shape_t& shape : reader.GetShapes()) {
    for (std::size_t first = 0; first + 2 < shape.mesh.indices.size(); first += 3) {
      const auto position = [&](std::size_t i) {
        return element(data.vertices, shape.mesh.indices[first + i].vertex_index, name);
      };
      const glm::vec3 area = doubled_area(position(0), position(1), position(2));
      if (glm::length(area) == 0) continue;
      for (std::size_t i = 0; i < 3; ++i) {
        const tinyobj::index_t& corner = shape.mesh.indices[first + i];
        vertices.push_back(
            {position(i),
             corner.normal_index < 0 ? glm::normalize(area)
                                     : element(data.normals, corner.normal_index, name),
             glm::convertSRGBToLinear(element(data.colors, corner.vertex_index, name) / white)});
      }
    }
  }
  if (vertices.empty())
    throw Error{ErrorCode::malformed_file, name, "holds no triangle", "a mesh is a Wavefront OBJ file"};
  return vertices;
}

std::vector<glm::vec4> load_mesh_shape(std::string_view obj, const std::string& name) {
  const std::vector<MeshVertex> vertices = parse_obj(obj, name);
  const std::size_t triangles = vertices.size() / 3;
  std::vector<glm::vec4> table{glm::vec4{static_cast<float>(triangles)}};
  double area = 0;
  for (std::size_t i = 0; i < vertices.size(); ++i) {
    if (i % 3 == 0)
      area +=
          glm::length(doubled_area(vertices[i].position, vertices[i + 1].position, vertices[i + 2].position));
    table.emplace_back(vertices[i].position, area);
  }
  for (std::size_t i = 1; i < table.size(); ++i) table[i].w /= static_cast<float>(area);
  return table;
}

}  // namespace baton
