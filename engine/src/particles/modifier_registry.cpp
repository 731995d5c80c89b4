#include "particles/modifier_registry.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "fusion/argument_pack.hpp"
#include "scene/keys.hpp"

namespace baton {

ModifierRegistry::ModifierRegistry() {
  for (ModifierType& type : built_in_modifiers()) add(std::move(type));
}

void ModifierRegistry::add(ModifierType type) {
  const auto refuse = [&](std::string_view problem) {
    throw Error{ErrorCode::invalid_argument, fmt::format("{} '{}'", spelling(type.stage), type.name),
                problem};
  };
  const std::string function = function_name(type);
  if (type.name.empty() || !is_identifier(function))
    refuse("a name is letters, digits, - and _, and starts with a letter");
  if (std::ranges::count(types_, function, function_name) != 0) refuse("the name is taken");
  for (const Attribute& attribute : type.attributes)
    if (!is_identifier(attribute.name) || attribute.floats < 1 || attribute.floats > 4)
      refuse(fmt::format("the attribute '{}' needs an identifier for a name, and 1 to 4 floats",
                         attribute.name));

  if (type.stage == Stage::collider)
    type.parameters.insert(type.parameters.end(), {{"bounce", ParameterKind::interval, 0.5, {0, 10}},
                                                   {"friction", ParameterKind::interval, 0, not_negative},
                                                   {"kill", ParameterKind::flag, false}});
  for (const Parameter& parameter : type.parameters)
    if (parameter.name == "type" || parameter.name == "name" ||
        std::ranges::count(type.parameters, parameter.name, &Parameter::name) != 1)
      refuse(fmt::format("the parameter name '{}' is taken", parameter.name));
  types_.push_back(std::move(type));
}

const ModifierType& ModifierRegistry::find(const Block& block, Stage stage) const {
  std::vector<const ModifierType*> of_stage;
  for (const ModifierType& type : types_)
    if (type.stage == stage) of_stage.push_back(&type);
  return *of_stage[Place{block.origin, "type"}.choose(block.type, names_of(of_stage, &ModifierType::name))];
}

std::string function_name(const ModifierType& type) {
  std::string name = fmt::format("{}_{}", type.name, spelling(type.stage));
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace baton
