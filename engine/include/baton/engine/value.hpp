#pragma once

#include <memory>
#include <string>
#include <variant>
#include <vector>

#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <baton/compute/launch.hpp>

namespace baton {

/// A number that is drawn uniformly for each particle.
struct Interval {
  Interval(float value = 0) : min{value}, max{value} {}
  Interval(float lowest, float highest) : min{lowest}, max{highest} {}
  float min;
  float max;
};

/// A value that changes over a particle's life, in straight lines between keys.
template <class T>
struct Keyed {
  static constexpr std::size_t most_keys = 16;
  struct Key {
    float at;  ///< From 0 at birth to 1 at death, in rising order.
    T value;
  };

  Keyed(T constant) : keys{Key{0, constant}} {}
  explicit Keyed(std::vector<Key> in_order) : keys{std::move(in_order)} {}
  std::vector<Key> keys;
};

/// A number that changes over a particle's life.
using Curve = Keyed<float>;
using Gradient = Keyed<glm::vec4>;

/// A parameter's value in the shapes that a scene file has: `3`, `"aces"`, `{0, -9.81, 0}`. From C++ it can
/// also be a buffer or an image.
class Value {
 public:
  using List = std::vector<Value>;
  struct Resource {
    std::shared_ptr<const compute::Memory> memory;
    compute::Argument argument;
  };

  Value() = default;
  Value(bool flag) : data{flag} {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Value(Number number) : data{static_cast<double>(number)} {}
  Value(const char* text) : data{std::string{text}} {}
  Value(std::string text) : data{std::move(text)} {}
  Value(std::initializer_list<Value> list) : data{List(list)} {}
  Value(List list) : data{std::move(list)} {}
  Value(glm::vec3 vector) : Value{vector.x, vector.y, vector.z} {}
  Value(glm::vec4 vector) : Value{vector.x, vector.y, vector.z, vector.w} {}
  template <std::derived_from<compute::Memory> Memory>
  Value(const std::shared_ptr<Memory>& memory) : data{Resource{memory, compute::Argument::of(*memory)}} {}

  std::variant<std::monostate, bool, double, std::string, List, Resource> data;
};

}  // namespace baton
