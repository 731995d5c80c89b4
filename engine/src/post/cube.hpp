#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <glm/vec4.hpp>

namespace baton::post {

/// A `TableLoader` for Adobe's and Resolve's .cube files. kernels/post/layouts.h gives the table's layout.
std::vector<glm::vec4> load_cube(std::string_view bytes, const std::string& name);

}  // namespace baton::post
