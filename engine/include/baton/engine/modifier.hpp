#pragma once

#include <baton/engine/parameter.hpp>

namespace baton {

/// Where in a particle's life a modifier runs, and the OpenCL function that it defines. In the function's
/// name, NAME is the type's name with `_` for `-`. The parameters follow the arguments shown.
enum class Stage {
  shape,        ///< `Spawn NAME_shape(Particle*, ...)`
  initializer,  ///< `void NAME_initializer(Particle*, ...)`
  force,        ///< `void NAME_force(Particle*, Forces*, ...)`
  collider,     ///< `Contact NAME_collider(Particle*, ...)`
  appearance,   ///< `void NAME_appearance(Particle*, Look*, ...)`
};

/// A member that a modifier adds to `Particle`. It starts as zero. The name "shade" adds none, but stores the
/// particle's place in the palette, so that an initializer can set it.
struct Attribute {
  std::string name;
  unsigned floats = 1;  ///< 1 to 4: a `float` or a `floatN`.
  bool changes = true;  ///< False if it is only set at birth, which saves a write in every step.
};

/// A few lines of OpenCL that are fused into the kernel of each emitter that uses them.
struct ModifierType {
  std::string name;
  Stage stage = Stage::force;
  std::string source;
  std::vector<Parameter> parameters = {};
  std::vector<Attribute> attributes = {};
  /// The function then takes `const ViewConstants* view, READ_PICTURE depth` last.
  bool reads_depth = false;
};

/// The modifiers that every engine starts with.
std::vector<ModifierType> built_in_modifiers();

}  // namespace baton
