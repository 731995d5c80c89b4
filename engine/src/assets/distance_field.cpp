#include <algorithm>
#include <array>
#include <limits>

#include <fmt/core.h>
#include <glm/glm.hpp>

#include <baton/core/error.hpp>

#include "assets/tables.hpp"

namespace baton {
namespace {

using Triangle = std::array<glm::vec3, 3>;

constexpr float cells_on_longest_side = 58;
constexpr float margin_cells = 3;

glm::vec3 nearest_on(const Triangle& triangle, glm::vec3 point) {
  const glm::vec3 normal = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
  bool is_over_face = true;
  glm::vec3 on_edge = triangle[0];
  for (std::size_t i = 0; i < 3; ++i) {
    const glm::vec3 edge = triangle[(i + 1) % 3] - triangle[i];
    const glm::vec3 offset = point - triangle[i];
    is_over_face = is_over_face && glm::dot(glm::cross(edge, offset), normal) >= 0;
    const glm::vec3 candidate =
        triangle[i] + edge * glm::clamp(glm::dot(offset, edge) / glm::dot(edge, edge), 0.0f, 1.0f);
    if (glm::distance(candidate, point) < glm::distance(on_edge, point)) on_edge = candidate;
  }
  return is_over_face ? point - normal * (glm::dot(point - triangle[0], normal) / glm::dot(normal, normal))
                      : on_edge;
}

// Works in grid coordinates, where the points lie at whole numbers.
class Grid {
 public:
  Grid(glm::ivec3 size, std::vector<Triangle> triangles)
      : size_{size},
        triangles_{std::move(triangles)},
        points_(static_cast<std::size_t>(size.x) * size.y * size.z) {
    for (const Triangle& triangle : triangles_) {
      const glm::ivec3 low{glm::min(triangle[0], glm::min(triangle[1], triangle[2])) - 1.0f};
      const glm::ivec3 high{glm::max(triangle[0], glm::max(triangle[1], triangle[2])) + 2.0f};
      visit(low, high + 1, [&](glm::ivec3 at) { consider(at, &triangle); });
      visit({0, low.y, low.z}, {1, high.y, high.z}, [&](glm::ivec3 row) { note_crossing(triangle, row); });
    }
    // Far points take the nearest of their neighbours' triangles, in sweeps from both ends.
    for (const int way : {1, -1, 1, -1})
      visit(glm::ivec3{0}, size_, [&](glm::ivec3 at) { spread_to(way > 0 ? at : size_ - 1 - at, way); });
  }

  // Throws for a mesh that has no clear inside, where particles would fall through or hit thin air.
  void append_to(std::vector<glm::vec4>& table, float cell, const std::string& name) {
    bool is_inside = false;
    bool has_inside = false;
    visit(glm::ivec3{0}, size_, [&](glm::ivec3 at) {
      const Point& here = point(at);
      is_inside = (at.x != 0 && is_inside) != here.is_after_crossing;
      has_inside = has_inside || is_inside;
      if (is_inside && at.x == size_.x - 1)
        throw Error{ErrorCode::malformed_file, name, "is not a closed surface", "fill its holes"};
      const float sign = is_inside ? -1 : 1;
      const Triangle& nearest = *here.nearest;
      const glm::vec3 outward = here.distance > 1e-3f
                                    ? (glm::vec3{at} - nearest_on(nearest, at)) * sign
                                    : glm::cross(nearest[1] - nearest[0], nearest[2] - nearest[0]);
      table.emplace_back(glm::normalize(outward), here.distance * sign * cell);
    });
    if (!has_inside)
      throw Error{
          ErrorCode::malformed_file, name, "encloses nothing",
          fmt::format("close it, and make it thicker than 1/{} of its length", cells_on_longest_side)};
  }

 private:
  struct Point {
    const Triangle* nearest = nullptr;
    float distance = std::numeric_limits<float>::infinity();
    bool is_after_crossing =
        false;  // an odd number of surfaces lie between the point before it in x and this one
  };

  template <class Action>
  void visit(glm::ivec3 low, glm::ivec3 end, Action action) const {
    low = glm::max(low, 0);
    end = glm::min(end, size_);
    for (int z = low.z; z < end.z; ++z)
      for (int y = low.y; y < end.y; ++y)
        for (int x = low.x; x < end.x; ++x) action(glm::ivec3{x, y, z});
  }

  Point& point(glm::ivec3 at) {
    return points_[(static_cast<std::size_t>(at.z) * size_.y + at.y) * size_.x + at.x];
  }

  void consider(glm::ivec3 at, const Triangle* triangle) {
    Point& here = point(at);
    if (!triangle || triangle == here.nearest) return;
    const float distance = glm::distance(nearest_on(*triangle, at), glm::vec3{at});
    if (distance >= here.distance) return;
    here.nearest = triangle;
    here.distance = distance;
  }

  void spread_to(glm::ivec3 at, int way) {
    for (int axis = 0; axis < 3; ++axis) {
      glm::ivec3 from = at;
      from[axis] -= way;
      if (from[axis] >= 0 && from[axis] < size_[axis]) consider(at, point(from).nearest);
    }
  }

  // The ray is moved off the row a little, so that it does not run through the edges of a mesh made on a
  // grid.
  void note_crossing(const Triangle& triangle, glm::ivec3 row) {
    const glm::dvec2 ray{row.y + 1.2345e-4, row.z + 2.7183e-4};
    glm::dvec3 weights;
    for (int i = 0; i < 3; ++i) {
      const glm::vec3 b = triangle[(i + 1) % 3];
      const glm::vec3 c = triangle[(i + 2) % 3];
      weights[i] = (b.y - ray.x) * (c.z - ray.y) - (b.z - ray.y) * (c.y - ray.x);
    }
    if (!glm::all(glm::greaterThan(weights * glm::sign(weights.x), glm::dvec3{0}))) return;
    const double x = glm::dot(weights, glm::dvec3{triangle[0].x, triangle[1].x, triangle[2].x}) /
                     (weights.x + weights.y + weights.z);
    bool& crossed =
        point({std::clamp(static_cast<int>(std::ceil(x)), 0, size_.x - 1), row.y, row.z}).is_after_crossing;
    crossed = !crossed;
  }

  glm::ivec3 size_;
  std::vector<Triangle> triangles_;
  std::vector<Point> points_;
};

}  // namespace

std::vector<glm::vec4> load_distance_field(std::string_view obj, const std::string& name) {
  const std::vector<MeshVertex> vertices = parse_obj(obj, name);
  glm::vec3 low = vertices.front().position;
  glm::vec3 high = low;
  for (const MeshVertex& vertex : vertices) {
    low = glm::min(low, vertex.position);
    high = glm::max(high, vertex.position);
  }
  const float cell = std::max({high.x - low.x, high.y - low.y, high.z - low.z}) / cells_on_longest_side;
  const glm::vec3 size = glm::ceil((high - low) / cell) + 2 * margin_cells + 1.0f;
  low -= margin_cells * cell;

  std::vector<Triangle> triangles(vertices.size() / 3);
  for (std::size_t i = 0; i < vertices.size(); ++i)
    triangles[i / 3][i % 3] = (vertices[i].position - low) / cell;
  std::vector<glm::vec4> table{{size, 0}, {low, 0}, {low + (size - 1.0f) * cell, 0}};
  Grid{size, std::move(triangles)}.append_to(table, cell, name);
  return table;
}

}  // namespace baton
