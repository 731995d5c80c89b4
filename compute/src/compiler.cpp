#include "compiler.hpp"

#include <fmt/core.h>

#include "directives.hpp"
#include "handles.hpp"
#include "quirks.hpp"

namespace baton::compute {
namespace {

void conclude(Program::State& program, cl_int status, std::string_view call) {
  for (const Device& device : program.target.devices) {
    if (!program.handle()) break;
    const auto log = query_or_zero<std::string>(clGetProgramBuildInfo, program.handle(), device.native(),
                                                CL_PROGRAM_BUILD_LOG);
    if (log.find_first_not_of(" \r\n") != std::string::npos && program.log.find(log) == std::string::npos)
      program.log += log;
  }
  if (!program.units.empty()) program.log = relocate_log(program.log, program.units.front().text);
  switch (status) {
    case CL_BUILD_PROGRAM_FAILURE:
    case CL_COMPILE_PROGRAM_FAILURE:
      throw Error{ErrorCode::build_failed, program.label, "did not compile:\n" + program.log};
    case CL_LINK_PROGRAM_FAILURE:
      throw Error{ErrorCode::build_failed, program.label,
                  program.log.empty() ? "did not link; is each function defined exactly once?"
                                      : "did not link:\n" + program.log};
    case CL_INVALID_BUILD_OPTIONS:
    case CL_INVALID_COMPILER_OPTIONS:
    case CL_INVALID_LINKER_OPTIONS:
      throw Error{ErrorCode::build_failed, program.label, "the driver refused its flags:\n" + program.log};
    default:
      check(status, program.label, call);
  }
}

void build(Program::State& program, const std::string& flags) {
  const std::vector<cl_device_id> devices = native_handles(program.target.devices);
  conclude(
      program,
      clBuildProgram(program.handle(), count_of(devices), devices.data(), flags.c_str(), nullptr, nullptr),
      "clBuildProgram");
}

}  // namespace

Program::State compile_unit(const BuildTarget& target, const TranslationUnit& unit, ProgramKind kind,
                            const std::string& label) {
  for (const Device& device : target.devices)
    if (!device.info().has_compiler)
      throw Error{ErrorCode::unsupported, device.info().name, "has no compiler"};
  const char* text = unit.text.c_str();
  cl_int status = CL_SUCCESS;
  Program::State program{
      cl::Program{clCreateProgramWithSource(target.context.native(), 1, &text, nullptr, &status)}, target,
      label, kind};
  check(status, label, "clCreateProgramWithSource");
  program.units = {unit};
  if (kind == ProgramKind::executable) {
    build(program, unit.flags);
  } else {
    const std::vector<cl_device_id> devices = native_handles(target.devices);
    conclude(program,
             clCompileProgram(program.handle(), count_of(devices), devices.data(), unit.flags.c_str(), 0,
                              nullptr, nullptr, nullptr, nullptr),
             "clCompileProgram");
  }
  return program;
}

Program::State link_parts(const BuildTarget& target, const std::vector<cl_program>& parts,
                          const LinkOptions& options) {
  for (const Device& device : target.devices)
    if (!device.info().has_linker) throw Error{ErrorCode::unsupported, device.info().name, "has no linker"};
  const std::vector<cl_device_id> devices = native_handles(target.devices);
  cl_int status = CL_SUCCESS;
  const auto link = [&](std::string_view flag) {
    return cl::Program{clLinkProgram(target.context.native(), count_of(devices), devices.data(),
                                     fmt::format("{} {}", flag, options.flags).c_str(), count_of(parts),
                                     parts.data(), nullptr, nullptr, &status)};
  };
  // The standard has no such flag for the linker, and PoCL needs it.
  const std::string_view signatures = is_pocl(target.context.device().platform()) ? keep_signatures : "";
  Program::State program{link(options.as_library ? "-create-library" : signatures), target, options.label,
                         options.as_library ? ProgramKind::library : ProgramKind::executable};
  conclude(program, status, "clLinkProgram");
  return program;
}

Program::State build_units(const BuildTarget& target, const std::vector<TranslationUnit>& units,
                           const LinkOptions& options) {
  if (units.size() == 1 && options.flags.empty())
    return compile_unit(target, units.front(), ProgramKind::executable, options.label);
  std::vector<Program> objects;
  objects.reserve(units.size());
  for (const TranslationUnit& unit : units)
    objects.emplace_back(compile_unit(target, unit, ProgramKind::object, options.label));
  Program::State program = link_parts(target, native_handles(objects), options);
  program.units = units;
  return program;
}

void finish_build(Program::State& program) {
  build(program, std::string{keep_signatures});
}

cl::Kernel create_kernel(cl_program program, const std::string& name) {
  cl_int status = CL_SUCCESS;
  cl::Kernel kernel{clCreateKernel(program, name.c_str(), &status)};
  check(status, name, "clCreateKernel");
  return kernel;
}

}  // namespace baton::compute
