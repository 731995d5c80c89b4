#include "fusion/argument_pack.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <baton/compute/image.hpp>

#include "scene/decode.hpp"

namespace baton {

std::string ArgumentPack::add(float value) {
  return add(glm::vec4{value}) + ".x";
}

std::string ArgumentPack::add(glm::vec3 value) {
  return add(glm::vec4{value, 0}) + ".xyz";
}

std::string ArgumentPack::add(glm::vec4 value) {
  values_.push_back(value);
  if (hot_values_.size() >= most_hot_) return fmt::format("values[{}]", values_.size() - 1);
  hot_values_.push_back(value);
  return fmt::format("hot->values[{}]", hot_values_.size() - 1);
}

std::string ArgumentPack::add(Interval value) {
  const std::size_t index = values_.size();
  return fmt::format("pick(particle, {}.xy, {})", add(glm::vec4{value.min, value.max, 0, 0}), index);
}

std::string ArgumentPack::add(const Curve& curve) {
  std::vector<Gradient::Key> keys;
  keys.reserve(curve.keys.size());
  for (const Curve::Key& key : curve.keys) keys.push_back({key.at, glm::vec4{key.value}});
  return add(Gradient{std::move(keys)});
}

// Two elements a key: (at of the key before, 1 / the gap to it, the number of keys, own at), then the value.
// Room for every key is kept, so that adding one is a change of values only.
std::string ArgumentPack::add(const Gradient& gradient) {
  const std::size_t first = values_.size();
  float before = 0;
  for (const Gradient::Key& key : gradient.keys) {
    values_.emplace_back(before, 1 / std::max(key.at - before, 1e-7f), gradient.keys.size(), key.at);
    values_.push_back(key.value);
    before = key.at;
  }
  values_.resize(first + 2 * Gradient::most_keys, glm::vec4{0});
  return fmt::format("values + {}", first);
}

std::vector<std::string> ArgumentPack::add(const Block& block, std::span<const Parameter> parameters) {
  for (const auto& [key, value] : block.values)
    if (std::ranges::count(parameters, key, &Parameter::name) == 0)
      Place{block.origin, key}.fail_unknown(names_of(parameters, &Parameter::name));

  std::vector<std::string> expressions;
  for (const Parameter& parameter : parameters) {
    const Place place{block.origin, parameter.name};
    const auto given = block.values.find(parameter.name);
    if (given == block.values.end() && std::holds_alternative<std::monostate>(parameter.fallback.data))
      place.fail(fmt::format("is missing, and \"{}\" has no default for it", block.type));
    expressions.push_back(
        add(parameter, given == block.values.end() ? parameter.fallback : given->second, place));
  }
  return expressions;
}

std::string ArgumentPack::add(const Parameter& parameter, const Value& value, const Place& place) {
  const Limits limits = parameter.limits;
  switch (parameter.kind) {
    case ParameterKind::number:
      return add(decode_and_check<float>(value, limits, place));
    case ParameterKind::flag:
      return fmt::format("({} != 0)", add(decode_and_check<bool>(value, {}, place) ? 1.0f : 0.0f));
    case ParameterKind::choice: {
      std::string name;
      decode(value, name, place);
      return "(int)" + add(static_cast<float>(place.choose(name, names_of(parameter.choices))));
    }
    case ParameterKind::vector:
      return add(decode_and_check<glm::vec3>(value, limits, place));
    case ParameterKind::direction: {
      const glm::dvec3 vector{decode_and_check<glm::vec3>(value, limits, place)};
      if (vector == glm::dvec3{0}) place.fail("must not be [0, 0, 0]");
      return add(glm::vec3{glm::normalize(vector)});
    }
    case ParameterKind::color:
      return add(decode_and_check<glm::vec4>(value, limits, place));
    case ParameterKind::interval:
      return add(decode_and_check<Interval>(value, limits, place));
    case ParameterKind::curve:
      return fmt::format("sample_keys({}, life_of(particle)).x",
                         add(decode_and_check(value, limits, place, Curve{0})));
    case ParameterKind::gradient:
      return fmt::format("sample_keys({}, life_of(particle))",
                         add(decode_and_check(value, limits, place, Gradient{glm::vec4{}})));
    case ParameterKind::ramp:
      return add(decode_and_check(value, limits, place, Gradient{glm::vec4{}}));
    default:
      return add_input(parameter, value, place);
  }
}

std::string ArgumentPack::add_input(const Parameter& parameter, const Value& value, const Place& place) {
  Input input{.name = fmt::format("input{}", inputs_.size()), .origin = place.origin, .key = parameter.name};
  const bool is_table = parameter.kind == ParameterKind::table;
  input.declaration =
      parameter.kind == ParameterKind::image
          ? "read_only image2d_t " + input.name
          : fmt::format("global const {}* {}", is_table ? "float4" : parameter.element_type, input.name);
  const auto* path = std::get_if<std::string>(&value.data);
  if (const auto* resource = std::get_if<Value::Resource>(&value.data)) {
    input.resource = *resource;
  } else if (is_table && parameter.load && path) {
    input.file = place.resolve(*path);
    input.load = parameter.load;
  } else {
    place.fail(is_table && parameter.load ? "must be a file's name in quotes"
                                          : "must be a buffer or image, set from C++");
  }
  return inputs_.emplace_back(std::move(input)).name;
}

void ArgumentPack::load_tables(const compute::Context& context, const FileReader& read) {
  using Table = compute::Buffer<glm::vec4>;
  for (Input& input : inputs_) {
    if (input.resource.memory) continue;
    const std::vector<glm::vec4> table =
        load_named_file({input.origin, input.key}, input.file, read, input.load);
    const auto buffer =
        std::make_shared<Table>(Table::copy_of(context, table, {.label = input.file.string()}));
    input.resource = {buffer, compute::Argument::of(*buffer)};
  }
}

bool ArgumentPack::names_same_files(const ArgumentPack& other) const {
  return std::ranges::equal(inputs_, other.inputs_, {}, &Input::file, &Input::file);
}

void ArgumentPack::reuse_tables(const ArgumentPack& loaded) {
  for (std::size_t i = 0; i < inputs_.size(); ++i)
    if (!inputs_[i].file.empty()) inputs_[i].resource = loaded.inputs_[i].resource;
}

std::string ArgumentPack::input_declarations() const {
  std::string text;
  for (const Input& input : inputs_) text += ", " + input.declaration;
  return text;
}

std::string ArgumentPack::input_names() const {
  std::string text;
  for (const Input& input : inputs_) text += ", " + input.name;
  return text;
}

bool is_identifier(std::string_view name) {
  const auto is_letter = [](char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  return !name.empty() && is_letter(name.front()) &&
         std::ranges::all_of(name, [&](char c) { return is_letter(c) || (c >= '0' && c <= '9'); });
}

}  // namespace baton
