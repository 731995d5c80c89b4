#include "particles/record_code.hpp"

#include <fmt/core.h>

namespace baton {
namespace {

// `expression` is in terms of a `Drawn` of kernels/particles/draw_list.cl, written as {0}.
struct RecordSource {
  std::string name;
  unsigned floats;
  std::string expression;
};

std::vector<RecordSource> sources(const std::vector<Attribute>& custom) {
  std::vector<RecordSource> all{{"position", 3, "{0}.position"},
                                {"velocity", 3, "{0}.velocity"},
                                {"color", 4, "{0}.look.color"},
                                {"size", 1, "{0}.look.size"},
                                {"rotation", 1, "{0}.look.rotation"},
                                {"axis", 3, "random_direction(&{0}.particle)"},
                                {"age", 1, "{0}.particle.age"},
                                {"lifetime", 1, "{0}.particle.lifetime"},
                                {"life", 1, "life_of(&{0}.particle)"},
                                {"shade", 1, "{0}.particle.shade"},
                                {"orientation", 4, "{0}.particle.space.rotation"}};
  for (const Attribute& attribute : custom)
    all.push_back({attribute.name, attribute.floats, "{0}.particle." + attribute.name});
  return all;
}

std::vector<std::string> names_needed(const Recipe& recipe) {
  const Emitter& emitter = recipe.emitter;
  if (emitter.draw == Draw::exported) return emitter.exports;
  std::vector<std::string> names{"position", "size", "color"};
  if (emitter.draw == Draw::ribbon) {
    names.insert(names.end(), {"life", "tangent"});
    return names;
  }
  if (recipe.is_aligned()) names.emplace_back("velocity");
  if (emitter.draw == Draw::mesh || (!emitter.texture.empty() && !recipe.is_aligned()))
    names.emplace_back("rotation");
  if (emitter.draw == Draw::mesh && !recipe.is_aligned()) {
    names.emplace_back("axis");
    if (emitter.space == Space::local) names.emplace_back("orientation");
  }
  if (recipe.is_flipbook()) names.insert(names.end(), {"age", "life"});
  return names;
}

}  // namespace

std::string lay_out_record(Recipe& recipe, const std::vector<Attribute>& custom) {
  const bool is_ribbon = recipe.emitter.draw == Draw::ribbon;
  std::vector<RecordSource> available = sources(custom);
  if (is_ribbon) available.push_back({"tangent", 3, "{0}.tangent"});

  RecordLayout& layout = recipe.record;
  std::string code;
  const auto append = [&](const RecordSource& source, std::string_view prefix, std::string_view drawn) {
    layout.attributes.push_back({std::string{prefix} + source.name, layout.stride, source.floats});
    code +=
        fmt::format("{{ const float{} value = {}; ", source.floats == 1 ? "" : std::to_string(source.floats),
                    fmt::format(fmt::runtime(source.expression), drawn));
    for (unsigned i = 0; i < source.floats; ++i, layout.stride += sizeof(float))
      code += fmt::format("record[{}] = {}; ", layout.stride / sizeof(float),
                          component("value", source.floats, i));
    code += "} ";
  };
  for (const std::string& name : names_needed(recipe)) {
    const RecordSource& source = available[Place{recipe.emitter.origin, "export"}.choose(
        name, names_of(available, &RecordSource::name))];
    append(source, "", "drawn");
    if (is_ribbon) append(source, "next_", "next");
  }
  return code;
}

std::string component(const std::string& value, unsigned floats, unsigned index) {
  return floats == 1 ? value : fmt::format("{}.s{}", value, index);
}

}  // namespace baton
