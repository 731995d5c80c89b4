#include <optional>

#include <fmt/core.h>

#include <baton/compute/queue.hpp>

#include "compiler.hpp"
#include "handles.hpp"

namespace baton::compute {
namespace {

constexpr std::string_view probe_head = R"(
#line 1 "layout probe"
#if defined(__has_builtin) && !defined(__cplusplus)
#define BATON_SAME_TYPE(a, b) __builtin_types_compatible_p(a, b)
#else
#define BATON_SAME_TYPE(a, b) 0
#endif
__kernel void baton_probe(__global ulong* baton_answers) {
)";

// Only some units of a linked program may know the type.
std::vector<std::uint64_t> evaluate_where_defined(const Program::State& program, std::string_view type_name,
                                                  const std::vector<std::string>& expressions) {
  std::optional<Error> failure;
  for (std::size_t unit = 0; unit < program.units.size(); ++unit) {
    try {
      return evaluate(program, unit, expressions);
    } catch (const Error& error) {
      if (!failure) failure = error;
    }
  }
  if (failure) throw Error{*failure};
  throw Error{ErrorCode::unsupported, type_name, "its layout cannot be read from a program with no source"};
}

}  // namespace

std::vector<std::uint64_t> evaluate(const Program::State& program, std::size_t unit,
                                    const std::vector<std::string>& expressions) {
  std::vector<TranslationUnit> units = program.units;
  std::string& text = units[unit].text;
  text += probe_head;
  for (std::size_t i = 0; i < expressions.size(); ++i)
    text += fmt::format("  baton_answers[{}] = (ulong)({});\n", i, expressions[i]);
  text += "}\n";

  const auto& [context, devices] = program.target;
  Program::State probe = build_units(program.target, units, {.label = program.label});
  probe.kernels = {{"baton_probe", "", {ParameterInfo{}}}};
  const Buffer<std::uint64_t> answers{context, {.count = expressions.size(), .label = "layout probe"}};
  Queue queue{context, {.device = devices.front()}};
  queue.run(Program{std::move(probe)}.kernel("baton_probe"), Range{1}, answers);
  return queue.read(answers);
}

void Program::compare_layout(std::string_view type_name, std::size_t size,
                             std::span<const FieldLayout> fields) const {
  std::vector<std::string> expressions{fmt::format("sizeof({})", type_name)};
  for (const FieldLayout& field : fields) {
    expressions.push_back(fmt::format("__builtin_offsetof({}, {})", type_name, field.name));
    expressions.push_back(fmt::format("sizeof((({}*)0)->{})", type_name, field.name));
  }
  const std::vector<std::uint64_t> found = evaluate_where_defined(*state_, type_name, expressions);
  for (std::size_t i = 0; i < fields.size(); ++i)
    if (found[2 * i + 1] != fields[i].offset || found[2 * i + 2] != fields[i].size)
      throw Error{
          ErrorCode::kernel_argument, type_name,
          fmt::format("'{}' is {} bytes at offset {} on the device, and {} at {} on the host", fields[i].name,
                      found[2 * i + 2], found[2 * i + 1], fields[i].size, fields[i].offset)};
  if (found[0] != size)
    throw Error{ErrorCode::kernel_argument, type_name,
                fmt::format("has {} bytes on the device, and {} on the host", found[0], size)};
}

}  // namespace baton::compute
