#pragma once

#include <string>
#include <vector>

#include <baton/compute/value_type.hpp>

namespace baton::compute {

struct BuiltInType {
  std::string name;
  ValueType type;
};

/// OpenCL C's scalars and vectors.
const std::vector<BuiltInType>& built_in_types();

std::size_t scalar_size(ScalarType scalar);

constexpr bool is_integer(ScalarType scalar) {
  return scalar >= ScalarType::int8 && scalar <= ScalarType::uint64;
}

/// "float4", "float3x3" or "struct".
std::string type_name(const ValueType& type);

}  // namespace baton::compute
