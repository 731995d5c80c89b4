#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include <baton/core/spelling.hpp>

namespace baton {
namespace {

int lower_case(char letter) {
  return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

// A replacement costs two, so that a short unrelated name does not beat a long one with letters missing.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (lower_case(letter) == lower_case(to[i - 1]) ? 0 : 2);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

}  // namespace

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known) {
  const auto nearest =
      std::ranges::min_element(known, {}, [&](std::string_view other) { return edit_distance(name, other); });
  return nearest == known.end() ? std::string_view{} : *nearest;
}

}  // namespace baton
