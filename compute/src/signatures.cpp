#include <set>

#include <fmt/core.h>

#include "handles.hpp"
#include "program_state.hpp"
#include "type_names.hpp"

namespace baton::compute {
namespace {

// Without the pointer and the qualifiers that some drivers leave in.
std::string bare_type(std::string declared) {
  std::erase(declared, '*');
  std::string bare;
  for (const std::string& word : split(declared, ' ')) {
    const std::string_view plain = std::string_view{word}.substr(word.starts_with("__") ? 2 : 0);
    constexpr std::array<std::string_view, 8> qualifiers{"const",    "volatile", "restrict",  "global",
                                                         "constant", "local",    "read_only", "write_only"};
    if (std::ranges::count(qualifiers, plain) == 0) bare += (bare.empty() ? "" : " ") + word;
  }
  return bare;
}

ValueType named_type(const std::string& name) {
  if (name == "void") return {ScalarType::untyped};
  const auto found = std::ranges::find(built_in_types(), name, &BuiltInType::name);
  return found == built_in_types().end() ? ValueType{} : found->type;
}

ParameterKind kind_in(cl_kernel_arg_address_qualifier space) {
  switch (space) {
    case CL_KERNEL_ARG_ADDRESS_GLOBAL:
      return ParameterKind::global_pointer;
    case CL_KERNEL_ARG_ADDRESS_CONSTANT:
      return ParameterKind::constant_pointer;
    case CL_KERNEL_ARG_ADDRESS_LOCAL:
      return ParameterKind::local_pointer;
    default:
      return ParameterKind::value;
  }
}

ParameterInfo read_parameter(cl_kernel kernel, cl_uint index) {
  const auto get = [&]<class T>(const T& /*type*/, cl_kernel_arg_info name) {
    return query_or_zero<T>(clGetKernelArgInfo, kernel, index, name);
  };
  ParameterInfo parameter{get(std::string{}, CL_KERNEL_ARG_NAME),
                          get(std::string{}, CL_KERNEL_ARG_TYPE_NAME)};
  if (parameter.type_name.empty()) return parameter;
  const std::string bare = bare_type(parameter.type_name);
  const cl_uint image_access = get(cl_uint{}, CL_KERNEL_ARG_ACCESS_QUALIFIER);
  if (image_access >= CL_KERNEL_ARG_ACCESS_READ_ONLY && image_access <= CL_KERNEL_ARG_ACCESS_READ_WRITE &&
      parameter.type_name.find('*') == std::string::npos && named_type(bare).size == 0) {
    constexpr std::array accesses{Access::read_only, Access::write_only, Access::read_write};
    parameter.kind = ParameterKind::image;
    parameter.type_name = bare;
    parameter.access = accesses.at(image_access - CL_KERNEL_ARG_ACCESS_READ_ONLY);
    return parameter;
  }
  parameter.kind =
      bare == "sampler_t" ? ParameterKind::sampler : kind_in(get(cl_uint{}, CL_KERNEL_ARG_ADDRESS_QUALIFIER));
  parameter.type = named_type(bare);
  const cl_bitfield qualifiers = get(cl_bitfield{}, CL_KERNEL_ARG_TYPE_QUALIFIER);
  if ((qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0 || parameter.kind == ParameterKind::constant_pointer)
    parameter.access = Access::read_only;
  parameter.is_restrict = (qualifiers & CL_KERNEL_ARG_TYPE_RESTRICT) != 0;
  parameter.is_volatile = (qualifiers & CL_KERNEL_ARG_TYPE_VOLATILE) != 0;
  return parameter;
}

bool is_unresolved(const ParameterInfo& parameter) {
  return parameter.type == ValueType{} && parameter.kind >= ParameterKind::value &&
         parameter.kind <= ParameterKind::local_pointer;
}

// One more than the type's index among the built-in types, or 0.
std::string built_in_number(const std::string& type, bool has_double) {
  std::string sum = "0";
  for (std::size_t i = 0; i < built_in_types().size(); ++i) {
    const auto& [name, candidate] = built_in_types()[i];
    if (candidate.scalar == ScalarType::float16 || (candidate.scalar == ScalarType::float64 && !has_double))
      continue;
    sum += fmt::format(" + {} * BATON_SAME_TYPE({}, {})", i + 1, type, name);
  }
  return sum;
}

// No query gives the size of a struct or says what a typedef stands for.
void resolve_types(Program::State& program, std::size_t unit) {
  std::vector<ParameterInfo*> open;
  std::set<std::string> types;
  for (KernelSignature& kernel : program.kernels) {
    if (program.units.size() > 1 && program.units[unit].text.find(kernel.name) == std::string::npos) continue;
    for (ParameterInfo& parameter : kernel.parameters) {
      if (!is_unresolved(parameter)) continue;
      open.push_back(&parameter);
      types.insert(bare_type(parameter.type_name));
    }
  }
  if (open.empty()) return;
  std::vector<std::string> expressions;
  for (const std::string& type : types) {
    expressions.push_back(fmt::format("sizeof({})", type));
    expressions.push_back(built_in_number(type, program.target.devices.front().info().float64.available));
  }
  const std::vector<std::uint64_t> answers = evaluate(program, unit, expressions);
  for (ParameterInfo* parameter : open) {
    const auto row = 2 * std::distance(types.begin(), types.find(bare_type(parameter->type_name)));
    const std::uint64_t number = answers[row + 1];
    parameter->type = number != 0 ? built_in_types().at(number - 1).type : ValueType{.size = answers[row]};
  }
}

}  // namespace

void read_signatures(Program::State& program) {
  cl_program handle = program.handle();
  for (const std::string& name :
       split(query_or_zero<std::string>(clGetProgramInfo, handle, CL_PROGRAM_KERNEL_NAMES), ';')) {
    const cl::Kernel kernel = create_kernel(handle, name);
    KernelSignature& signature = program.kernels.emplace_back(
        name, query_or_zero<std::string>(clGetKernelInfo, kernel(), CL_KERNEL_ATTRIBUTES));
    const auto count = query<cl_uint>(name, clGetKernelInfo, kernel(), CL_KERNEL_NUM_ARGS);
    for (cl_uint i = 0; i < count; ++i) signature.parameters.push_back(read_parameter(kernel(), i));
  }
  for (std::size_t unit = 0; unit < program.units.size(); ++unit) {
    try {
      resolve_types(program, unit);
    } catch (const Error& error) {
      // A pointer to a struct that is only declared has no size to compare.
      if (error.code() != ErrorCode::build_failed) throw;
      log_to(
          program.target.context, LogLevel::info,
          fmt::format("{}: the sizes of its structs will not be checked: {}", program.label, error.what()));
    }
  }
}

}  // namespace baton::compute
