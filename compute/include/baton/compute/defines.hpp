#pragma once

#include <map>
#include <string>
#include <string_view>

#include <baton/compute/value_type.hpp>

namespace baton::compute {

/// The body of a macro: text as it is, or a number or glm vector as an exact OpenCL C literal of its own
/// type, whatever the locale.
class MacroText : public std::string {
 public:
  MacroText() = default;
  template <class Text>
    requires std::is_convertible_v<const Text&, std::string_view>
  MacroText(const Text& text) : std::string{std::string_view{text}} {}

  template <class T>
    requires(value_type_of<T>.scalar > ScalarType::untyped && value_type_of<T>.columns == 1)
  MacroText(const T& value) : std::string{literal(value_type_of<T>, &value)} {}

 private:
  static std::string literal(const ValueType& type, const void* value);
};

/// Macros by name: `{{"T", "float"}, {"COUNT", 64u}, {"GRAVITY", glm::vec3{0, -9.81f, 0}}}`.
struct Defines : std::map<std::string, MacroText> {
  Defines() = default;
  Defines(std::initializer_list<value_type> macros) : map{macros} {}
  Defines(const std::map<std::string, std::string>& macros) : map(macros.begin(), macros.end()) {}
};

}  // namespace baton::compute
