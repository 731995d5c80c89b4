#include "scene/decode.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include <fmt/core.h>

namespace baton {
namespace {

template <class T>
const T& expect(const Value& value, const Place& place, std::string_view shape) {
  const T* found = std::get_if<T>(&value.data);
  if (!found) place.fail(fmt::format("must be {}", shape));
  return *found;
}

bool is_number(const Value& value) {
  return std::holds_alternative<double>(value.data);
}

const Value::List& expect_numbers(const Value& value, const Place& place, std::size_t fewest,
                                  std::size_t most, std::string_view shape) {
  const auto& list = expect<Value::List>(value, place, shape);
  if (list.size() < fewest || list.size() > most || !std::ranges::all_of(list, is_number))
    place.fail(fmt::format("must be {}", shape));
  return list;
}

// A list holds either values, which are spaced evenly, or [at, value] pairs.
template <class T>
Keyed<T> decode_keys(const Value::List& list, const Place& place) {
  std::vector<typename Keyed<T>::Key> keys(list.size());
  const auto as_pair = [](const Value& item) {
    const auto* pair = std::get_if<Value::List>(&item.data);
    return pair && pair->size() == 2 ? pair : nullptr;
  };
  for (std::size_t i = 0; i < list.size(); ++i) {
    const Value::List* pair = as_pair(list[i]);
    if (!pair != !as_pair(list.front())) place.fail("mixes plain values with [at, value] pairs");
    keys[i].at = static_cast<float>(i) / static_cast<float>(std::max<std::size_t>(list.size() - 1, 1));
    if (pair) decode(pair->front(), keys[i].at, place);
    decode(pair ? pair->back() : list[i], keys[i].value, place);
  }
  return Keyed<T>{std::move(keys)};
}

template <class T>
void check_keys(const Keyed<T>& keyed, Limits limits, const Place& place) {
  if (keyed.keys.empty() || keyed.keys.size() > Keyed<T>::most_keys)
    place.fail(fmt::format("must have 1 to {} keys, not {}", Keyed<T>::most_keys, keyed.keys.size()));
  float earliest = 0;
  for (const auto& key : keyed.keys) {
    if (std::isnan(key.at) || key.at < earliest || key.at > 1)
      place.fail(fmt::format("has a key at {}", key.at), "keys rise from 0 at birth to 1 at death");
    earliest = key.at;
    check(key.value, limits, place);
  }
}

}  // namespace

void decode(const Value& value, bool& out, const Place& place) {
  out = expect<bool>(value, place, "true or false");
}

void decode(const Value& value, double& out, const Place& place) {
  out = expect<double>(value, place, "a number");
}

void decode(const Value& value, float& out, const Place& place) {
  const double number = expect<double>(value, place, "a number");
  if (std::isfinite(number) && std::abs(number) > std::numeric_limits<float>::max())
    place.fail(fmt::format("is {}, which is far too large", number));
  out = static_cast<float>(number);
}

void decode(const Value& value, std::uint32_t& out, const Place& place) {
  const double number = expect<double>(value, place, "a whole number");
  check(number, {0, 4e9}, place);
  if (number != std::floor(number)) place.fail(fmt::format("must be a whole number, not {}", number));
  out = static_cast<std::uint32_t>(number);
}

void decode(const Value& value, std::string& out, const Place& place) {
  out = expect<std::string>(value, place, "text in quotes");
}

void decode(const Value& value, glm::uvec2& out, const Place& place) {
  const auto& list = expect_numbers(value, place, 2, 2, "two whole numbers");
  for (int i = 0; i < 2; ++i) decode(list[i], out[i], place);
}

void decode(const Value& value, glm::vec3& out, const Place& place) {
  const auto& list = expect_numbers(value, place, 3, 3, "three numbers, [x, y, z]");
  for (int i = 0; i < 3; ++i) decode(list[i], out[i], place);
}

void decode(const Value& value, glm::vec4& out, const Place& place) {
  const auto& list = expect_numbers(value, place, 3, 4, "a colour, [r, g, b] or [r, g, b, a]");
  out.w = 1;
  for (int i = 0; i < std::ssize(list); ++i) decode(list[i], out[i], place);
}

void decode(const Value& value, Interval& out, const Place& place) {
  const Value::List ends =
      is_number(value) ? Value::List(2, value) : expect_numbers(value, place, 2, 2, "a number or [min, max]");
  decode(ends[0], out.min, place);
  decode(ends[1], out.max, place);
}

void decode(const Value& value, Curve& out, const Place& place) {
  out = decode_keys<float>(
      is_number(value) ? Value::List(1, value) : expect<Value::List>(value, place, "a number or a list"),
      place);
}

void decode(const Value& value, Gradient& out, const Place& place) {
  const auto& list = expect<Value::List>(value, place, "a colour or a list of colours");
  if (list.empty() || is_number(list.front())) {
    out = glm::vec4{};
    decode(value, out.keys.front().value, place);
  } else {
    out = decode_keys<glm::vec4>(list, place);
  }
}

void check(double value, Limits limits, const Place& place) {
  // A limit such as 0.001 must admit the float that is written the same way.
  const auto widened = [](double limit) { return static_cast<double>(static_cast<float>(limit)); };
  if (std::isnan(value) || value < std::min(limits.min, widened(limits.min)) ||
      (value > limits.max && value != widened(limits.max)))
    place.fail(fmt::format("must be between {:g} and {:g}, not {:g}", limits.min, limits.max, value));
}

void check(Interval value, Limits limits, const Place& place) {
  check(value.min, limits, place);
  check(value.max, limits, place);
  if (value.min > value.max)
    place.fail(fmt::format("is [{}, {}]", value.min, value.max), "write the smaller first");
}

void check(const Curve& value, Limits limits, const Place& place) {
  check_keys(value, limits, place);
}

void check(const Gradient& value, Limits limits, const Place& place) {
  check_keys(value, limits, place);
}

}  // namespace baton
