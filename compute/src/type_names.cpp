#include "type_names.hpp"

#include <array>

#include <fmt/core.h>

namespace baton::compute {
namespace {

struct Scalar {
  std::string_view name;
  std::size_t size = 0;
};

// In the order of ScalarType.
constexpr std::array<Scalar, 13> scalars{{{"struct", 0},
                                          {"void", 0},
                                          {"char", 1},
                                          {"uchar", 1},
                                          {"short", 2},
                                          {"ushort", 2},
                                          {"int", 4},
                                          {"uint", 4},
                                          {"long", 8},
                                          {"ulong", 8},
                                          {"half", 2},
                                          {"float", 4},
                                          {"double", 8}}};

std::vector<BuiltInType> list_built_in_types() {
  std::vector<BuiltInType> types;
  for (auto index = static_cast<std::size_t>(ScalarType::int8); index < scalars.size(); ++index)
    for (const int width : {1, 2, 3, 4, 8, 16}) {
      const ValueType type{static_cast<ScalarType>(index), static_cast<std::uint8_t>(width), 1,
                           scalars.at(index).size * (width == 3 ? 4 : width)};
      types.push_back({type_name(type), type});
    }
  return types;
}

}  // namespace

const std::vector<BuiltInType>& built_in_types() {
  static const std::vector<BuiltInType> types = list_built_in_types();
  return types;
}

std::size_t scalar_size(ScalarType scalar) {
  return scalars.at(static_cast<std::size_t>(scalar)).size;
}

std::string type_name(const ValueType& type) {
  const std::string_view scalar = scalars.at(static_cast<std::size_t>(type.scalar)).name;
  if (type.columns > 1) return fmt::format("{}{}x{}", scalar, type.columns, type.width);
  return type.width > 1 ? fmt::format("{}{}", scalar, type.width) : std::string{scalar};
}

}  // namespace baton::compute
