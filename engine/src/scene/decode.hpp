#pragma once

#include <glm/vec2.hpp>

#include "scene/place.hpp"

namespace baton {

/// Each turns a value into one type, or throws an error that says what shape was expected.
void decode(const Value& value, bool& out, const Place& place);
void decode(const Value& value, double& out, const Place& place);
void decode(const Value& value, float& out, const Place& place);
void decode(const Value& value, std::uint32_t& out, const Place& place);
void decode(const Value& value, std::string& out, const Place& place);
void decode(const Value& value, glm::uvec2& out, const Place& place);
void decode(const Value& value, glm::vec3& out, const Place& place);
void decode(const Value& value, glm::vec4& out, const Place& place);
void decode(const Value& value, Interval& out, const Place& place);
void decode(const Value& value, Curve& out, const Place& place);
void decode(const Value& value, Gradient& out, const Place& place);

/// An enumeration's names in a scene file, in the order of its values.
template <class Enum>
constexpr std::nullptr_t spellings = nullptr;

template <class Enum>
  requires std::is_enum_v<Enum>
void decode(const Value& value, Enum& out, const Place& place) {
  std::string name;
  decode(value, name, place);
  out = static_cast<Enum>(place.choose(name, spellings<Enum>));
}

/// One value counts as a list of one.
template <class T>
void decode(const Value& value, std::vector<T>& out, const Place& place) {
  const auto* list = std::get_if<Value::List>(&value.data);
  out.clear();
  for (const Value& item : list ? *list : Value::List(1, value)) decode(item, out.emplace_back(), place);
}

/// Each throws unless every number is within the limits, and ranges and keys are in order.
void check(double value, Limits limits, const Place& place);
void check(Interval value, Limits limits, const Place& place);
void check(const Curve& value, Limits limits, const Place& place);
void check(const Gradient& value, Limits limits, const Place& place);

template <glm::length_t Length, class T>
void check(glm::vec<Length, T> value, Limits limits, const Place& place) {
  for (glm::length_t i = 0; i < Length; ++i) check(value[i], limits, place);
}

template <class T>
T decode_and_check(const Value& value, Limits limits, const Place& place, T result = {}) {
  decode(value, result, place);
  check(result, limits, place);
  return result;
}

}  // namespace baton
