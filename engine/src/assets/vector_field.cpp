#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/vector_relational.hpp>

#include <baton/core/error.hpp>

#include "assets/tables.hpp"
#include "assets/text.hpp"

namespace baton {

// FGA is numbers between commas: the grid's size, its lowest and highest corner, then the vectors.
std::vector<glm::vec4> load_vector_field(std::string_view fga, const std::string& name) {
  constexpr std::string_view separators = ", \t\r\n";
  constexpr float largest_side = 256;
  const std::string_view text = without_byte_order_mark(fga);
  const auto fail = [&](std::size_t at, std::string_view problem) {
    const auto line = std::ranges::count(text.substr(0, at), '\n') + 1;
    throw Error{ErrorCode::malformed_file, fmt::format("{}:{}", name, line), problem};
  };

  std::vector<glm::vec4> table;
  std::size_t numbers = 0;
  std::string_view rest = text;
  for (std::string_view word; !(word = take_word(rest, separators)).empty(); ++numbers) {
    const std::optional<float> value = finite_float(word);
    if (!value) fail(text.size() - rest.size(), fmt::format("{:?} is not a number", word.substr(0, 32)));
    if (numbers % 3 == 0) table.emplace_back(0);
    table.back()[static_cast<int>(numbers % 3)] = value.value_or(0);
  }

  if (numbers < 9) fail(text.size(), "ends before the grid's size and corners");
  const glm::vec3 size{table[0]};
  for (int axis = 0; axis < 3; ++axis) {
    if (size[axis] < 1 || size[axis] > largest_side || size[axis] != std::floor(size[axis]))
      fail(0, "each side of the grid must be a whole number from 1 to 256");
    if (table[1][axis] >= table[2][axis]) fail(0, "the grid's first corner must be below its second");
  }
  if (const auto expected = 3 * static_cast<std::size_t>(size.x * size.y * size.z); numbers - 9 != expected)
    fail(text.size(),
         fmt::format("has {} numbers for its vectors, where the grid needs {}", numbers - 9, expected));
  return table;
}

}  // namespace baton
