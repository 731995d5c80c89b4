#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include <baton/engine/value.hpp>

namespace baton {

/// Where a part of a scene was written, for messages and for relative paths. Empty for one made in C++.
struct Origin {
  std::filesystem::path file = {};
  unsigned line = 0;
  std::map<std::string, unsigned, std::less<>> key_lines = {};
};

/// A shape, force, collider or post effect: the name of its type, and the values that differ from the
/// defaults.
struct Block {
  std::string type;
  std::map<std::string, Value, std::less<>> values = {};
  std::string name = {};  ///< For `Engine::set`, to tell two of one type apart. By default, the type.
  Origin origin = {};
};

/// Each kind, with the OpenCL type that the function receives.
enum class ParameterKind {
  number,     ///< `float`
  flag,       ///< `bool`
  choice,     ///< `int`: the index among `choices`
  vector,     ///< `float3`
  direction,  ///< `float3`, scaled to unit length
  color,      ///< `float4`
  interval,   ///< `float`: the particle's own draw from `[min, max]`
  curve,      ///< `float`: at the particle's age
  gradient,   ///< `float4`: at the particle's age
  ramp,       ///< `constant float4*`: a gradient that the function reads with `sample_keys(ramp, at)`
  table,      ///< `global const float4*`: what `load` makes of a file, or a buffer from C++
  buffer,     ///< `global const T*`, where T is `element_type`
  image,      ///< `read_only image2d_t`
};

/// Every number in a value must be finite and within these.
struct Limits {
  double min = -1e9;
  double max = 1e9;
};

/// Turns a file's bytes into a table, or throws `malformed_file`. `name` is for messages.
using TableLoader = std::function<std::vector<glm::vec4>(std::string_view bytes, const std::string& name)>;

/// One named argument of a modifier or post effect. Changing its value never compiles anything.
struct Parameter {
  std::string name;
  ParameterKind kind = ParameterKind::number;
  Value fallback = {};  ///< Without one, a value must be given.
  Limits limits = {};
  std::vector<std::string> choices = {};
  TableLoader load = {};
  std::string element_type = "float";
};

}  // namespace baton
