#pragma once

#include <baton/compute/program.hpp>

#include "fusion/argument_pack.hpp"
#include "post/catalogue.hpp"

namespace baton::post {

/// One effect of a chain.
struct Step {
  Block block;
  std::shared_ptr<const EffectType> type;
  std::string identity;  ///< Finds its history again when the chain is reordered.
  std::size_t first_value = 0;
  std::vector<std::string> arguments = {};  ///< An OpenCL expression for each of the type's parameters.

  const std::string& name() const { return block.name.empty() ? block.type : block.name; }
};

inline bool has_survey(const Step& step) {
  return step.type->survey.has_value();
}

/// Effects that run in one kernel. Only the first can read its neighbours.
struct Pass {
  std::vector<Step> steps = {};
  ArgumentPack pack = {};

  bool is_enabled(const Step& step) const { return pack.values()[step.first_value].x != 0; }
};

/// A chain that has been checked and cut into passes, with its tables loaded. It has at least one pass.
using Plan = std::vector<Pass>;

Plan make_plan(const std::vector<Block>& effects, const Catalogue& catalogue, const compute::Context& context,
               const FileReader& read);

/// Changes one key of the effect `name`, or throws and changes nothing. The kernels stay the same. Naming a
/// file reads the pass's files again.
void set_value(Plan& plan, std::string_view name, const std::string& key, const Value& value,
               const compute::Context& context, const FileReader& read);

/// What to compile for a pass's own kernel or, given one of its steps, for that step's survey.
struct Code {
  std::string source;
  compute::Defines defines;
};
Code generate_code(const Pass& pass, const Step* surveyed = nullptr);

}  // namespace baton::post
