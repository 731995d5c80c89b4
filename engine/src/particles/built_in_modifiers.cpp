#include <baton/engine/modifier.hpp>

#include "assets/tables.hpp"
#include "scene/keys.hpp"

namespace baton {
namespace {

using enum ParameterKind;

constexpr Limits positive{1e-6};
constexpr Limits drag_limits{0, 100};

ModifierType from_library(std::string name, Stage stage, std::vector<Parameter> parameters) {
  const std::string source = "#include \"particles/modifiers/" + std::string{spelling(stage)} + "s.cl\"";
  return {std::move(name), stage, source, std::move(parameters)};
}

ModifierType seeing_the_view(ModifierType type) {
  type.reads_depth = true;
  return type;
}

ModifierType setting_shade(ModifierType type) {
  type.attributes = {{"shade", 1, false}};
  return type;
}

Parameter file(TableLoader load) {
  return {.name = "file", .kind = table, .load = std::move(load)};
}

}  // namespace

std::vector<ModifierType> built_in_modifiers() {
  const Parameter position{"position", vector, glm::vec3{0}};
  const Parameter radius{"radius", number, 1, not_negative};
  const Parameter size{"size", vector, glm::vec3{1}, not_negative};
  const Parameter scale{"scale", number, 1, positive};
  const Parameter surface{"surface", flag, false};
  const Parameter inside{"inside", flag, false};
  const Parameter strength{"strength", interval, 1};
  const Parameter noise_size{"size", number, 1, positive};
  const auto drift = [](double fallback) { return Parameter{"drift", number, fallback, {-100, 100}}; };
  const Parameter colors{"color", ramp, {}, color_limits};
  const Parameter from{"from", number, 0};
  const Parameter to{"to", number, 1};
  const auto direction = [](const char* name) {
    return Parameter{name, ParameterKind::direction, {0, 1, 0}};
  };

  return {
      from_library("point", Stage::shape, {}),
      from_library("sphere", Stage::shape, {radius, surface}),
      from_library("box", Stage::shape, {size, surface}),
      from_library("cone", Stage::shape,
                   {{"angle", number, 25, {0, 180}}, {"radius", number, 0, not_negative}}),
      from_library("ring", Stage::shape,
                   {radius, {"width", number, 0, not_negative}, {"height", number, 0, not_negative}}),
      from_library("cloud", Stage::shape, {size}),
      from_library("spiral", Stage::shape,
                   {radius,
                    {"arms", number, 2, {1, 1000}},
                    {"pitch", number, 15, {1, 89}},
                    {"spread", number, 15, {0, 360}},
                    {"height", number, 0, not_negative}}),
      from_library("mesh", Stage::shape, {file(load_mesh_shape), scale}),

      from_library("turn", Stage::initializer,
                   {position, direction("axis"), {"angle", interval, 0}, {"rate", interval, 0, {-1e6, 1e6}}}),
      from_library("swirl", Stage::initializer,
                   {position, direction("axis"), {"speed", interval, 1}, {"radius", number, 1, positive}}),
      from_library("warp", Stage::initializer,
                   {{"distance", number, 0.2}, noise_size, {"octaves", number, 1, {1, 8}}, drift(0)}),
      setting_shade(from_library("shade-by-noise", Stage::initializer, {noise_size, drift(0)})),

      from_library("gravity", Stage::force, {{"acceleration", vector, {0, -9.81, 0}}}),
      from_library("drag", Stage::force, {{"coefficient", interval, 1, drag_limits}}),
      from_library("wind", Stage::force,
                   {{"velocity", vector, {1, 0, 0}}, {"coefficient", interval, 1, drag_limits}}),
      from_library("attractor", Stage::force, {position, strength, {"radius", number, 0.1, positive}}),
      from_library("spring", Stage::force,
                   {position, {"stiffness", interval, 1, {0, 3600}}, {"radius", number, 0, not_negative}}),
      from_library(
          "vortex", Stage::force,
          {position, direction("axis"), strength, {"pull", interval, 0}, {"radius", number, 1, positive}}),
      from_library("curl-noise", Stage::force, {strength, noise_size, drift(0.2)}),
      from_library(
          "vector-field", Stage::force,
          {file(load_vector_field), position, scale, strength, {"coefficient", interval, 0, drag_limits}}),

      from_library("plane", Stage::collider, {position, direction("normal")}),
      from_library("sphere", Stage::collider, {position, radius, inside}),
      from_library("box", Stage::collider, {position, size, {"turn", number, 0}, inside}),
      from_library("distance-field", Stage::collider, {file(load_distance_field), position, scale}),
      seeing_the_view(from_library("depth", Stage::collider, {{"thickness", number, 0.5, positive}})),

      seeing_the_view(from_library("coverage", Stage::appearance, {})),
      from_library("color-by-speed", Stage::appearance, {colors, from, to}),
      from_library("color-by-distance", Stage::appearance, {colors, from, to, position}),
      from_library("color-by-position", Stage::appearance, {colors, from, to, direction("axis")}),
      from_library("flicker", Stage::appearance,
                   {{"rate", interval, 8, {0, 1000}}, {"depth", interval, 1, {0, 1}}}),
  };
}

}  // namespace baton
