#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

namespace baton {

struct MeshVertex {
  glm::vec3 position;
  glm::vec3 normal;
  glm::vec3 color;  ///< Linear.
};

/// The triangles of a Wavefront OBJ file, three vertices each. Those with no area are left out.
std::vector<MeshVertex> parse_obj(std::string_view bytes, const std::string& name);

/// `TableLoader`s for the layouts that kernels/particles/modifiers/ describes.
std::vector<glm::vec4> load_mesh_shape(std::string_view obj, const std::string& name);
std::vector<glm::vec4> load_distance_field(std::string_view obj, const std::string& name);
std::vector<glm::vec4> load_vector_field(std::string_view fga, const std::string& name);

}  // namespace baton
