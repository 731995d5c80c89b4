#include <cmath>
#include <cstring>
#include <limits>

#include <fmt/core.h>

#include <baton/compute/defines.hpp>

#include "type_names.hpp"

namespace baton::compute {
namespace {

// fmt ignores the locale, and gives the shortest digits that read back as the same value.
template <class T>
std::string number(const std::byte* bytes, std::string_view suffix) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  std::string digits = fmt::format("{}", +value);
  if constexpr (std::is_floating_point_v<T>) {
    if (std::isnan(value)) return "NAN";
    if (std::isinf(value)) return value < 0 ? "(-INFINITY)" : "INFINITY";
    if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  } else if constexpr (std::is_signed_v<T>) {
    // The lowest value has no literal: its magnitude is too large for its type.
    if (value == std::numeric_limits<T>::min()) return fmt::format("({}{} - 1)", value + 1, suffix);
  }
  digits += suffix;
  return digits.starts_with('-') ? '(' + digits + ')' : digits;
}

std::string component(ScalarType scalar, const std::byte* bytes) {
  switch (scalar) {
    case ScalarType::int8:
      return number<std::int8_t>(bytes, "");
    case ScalarType::uint8:
      return number<std::uint8_t>(bytes, "");
    case ScalarType::int16:
      return number<std::int16_t>(bytes, "");
    case ScalarType::int32:
      return number<std::int32_t>(bytes, "");
    case ScalarType::uint32:
      return number<std::uint32_t>(bytes, "u");
    case ScalarType::int64:
      return number<std::int64_t>(bytes, "L");
    case ScalarType::uint64:
      return number<std::uint64_t>(bytes, "UL");
    case ScalarType::float32:
      return number<float>(bytes, "f");
    case ScalarType::float64:
      return number<double>(bytes, "");
    default:
      return number<std::uint16_t>(bytes, "");
  }
}

}  // namespace

std::string MacroText::literal(const ValueType& type, const void* value) {
  const auto* bytes = static_cast<const std::byte*>(value);
  std::string components = component(type.scalar, bytes);
  for (std::size_t i = 1; i < type.width; ++i)
    components += ", " + component(type.scalar, bytes + i * scalar_size(type.scalar));
  return type.width == 1 ? components : fmt::format("(({})({}))", type_name(type), components);
}

}  // namespace baton::compute
