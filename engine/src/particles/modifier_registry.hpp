#pragma once

#include <baton/engine/modifier.hpp>

#include "scene/place.hpp"

namespace baton {

/// The modifier types that scenes can name.
class ModifierRegistry {
 public:
  ModifierRegistry();

  /// Throws `invalid_argument` for a name that is taken or cannot be an OpenCL identifier.
  void add(ModifierType type);
  /// Colliders come with the parameters `bounce`, `friction` and `kill` after their own.
  const ModifierType& find(const Block& block, Stage stage) const;

 private:
  std::vector<ModifierType> types_;
};

/// The OpenCL function that a type defines.
std::string function_name(const ModifierType& type);

}  // namespace baton
