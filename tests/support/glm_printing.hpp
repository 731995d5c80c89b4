#pragma once

#include <ostream>

#include <glm/glm.hpp>
#include <gmock/gmock.h>

namespace glm {

template <length_t Length, class T>
void PrintTo(const vec<Length, T>& value, std::ostream* out) {
  for (length_t i = 0; i < Length; ++i) *out << (i == 0 ? "(" : ", ") << +value[i];
  *out << ')';
}

}  // namespace glm

namespace baton::test {

/// Every component is within `tolerance` of the expected vector's.
// NOLINTNEXTLINE(readability-identifier-naming): named like gmock's own
MATCHER_P2(IsNear, expected, tolerance, "") {
  using Vector = std::remove_cvref_t<decltype(arg)>;
  return glm::all(glm::lessThanEqual(glm::abs(arg - Vector{expected}), Vector(tolerance)));
}

}  // namespace baton::test
