#include <fmt/core.h>

#include "compiler.hpp"
#include "expansion.hpp"
#include "handles.hpp"
#include "package.hpp"
#include "program_cache.hpp"
#include "quirks.hpp"

namespace baton::compute {
namespace {

BuildTarget target_of(const Context& context, const ProgramOptions& options = {}) {
  BuildTarget target{context, options.devices};
  if (target.devices.empty()) target.devices.assign(context.devices().begin(), context.devices().end());
  for (const Device& device : target.devices) {
    require_member(context, device);
    for (const std::string& extension : options.extensions) device.require_extension(extension);
  }
  return target;
}

Program with_signatures(Program::State program) {
  if (program.kind == ProgramKind::executable) read_signatures(program);
  return Program{std::move(program)};
}

// Where the signatures themselves can be what fails, a program is tried once more without them.
template <class Attempt>
Program::State build_or_drop_signatures(const BuildTarget& target, std::vector<TranslationUnit> units,
                                        const LinkOptions& options, const Attempt& attempt) {
  try {
    return attempt();
  } catch (const Error& error) {
    const bool is_in_the_source = std::string_view{error.what()}.find(": error: ") != std::string_view::npos;
    if (error.code() != ErrorCode::build_failed || is_in_the_source || units.empty() || options.as_library ||
        !fails_on_empty_signatures(target.context.device().platform()))
      throw;
  }
  for (TranslationUnit& unit : units)
    if (unit.flags.starts_with(keep_signatures)) unit.flags.erase(0, keep_signatures.size() + 1);
  Program::State program = build_units(target, units, options);
  log_to(
      target.context, LogLevel::warning,
      options.label + ": this driver checks no argument types in a program where a kernel has no parameters");
  return program;
}

}  // namespace

Program build_unit(const Context& context, const TranslationUnit& unit, const ProgramOptions& options) {
  const BuildTarget target = target_of(context, options);
  const CacheEntry entry{target, unit};
  if (std::optional<Program::State> cached = entry.load(options.label)) {
    cached->units = {unit};
    return Program{std::move(*cached)};
  }
  Program::State program = build_or_drop_signatures(target, {unit}, {.label = options.label}, [&] {
    return compile_unit(target, unit, ProgramKind::executable, options.label);
  });
  read_signatures(program);
  entry.store(program);
  return Program{std::move(program)};
}

Program::Program(State state) : state_{std::make_shared<State>(std::move(state))} {}

Program Program::build(const Context& context, const ProgramSource& source, const ProgramOptions& options) {
  return build_unit(context, expand(source, options), options);
}

Program Program::from_source(const Context& context, std::string_view source, const ProgramOptions& options) {
  return build(context, {std::string{source}}, options);
}

Program Program::from_library(const Context& context, std::string_view file, ProgramOptions options) {
  options.label = file;
  return from_source(context, fmt::format("#include \"{}\"", file), options);
}

std::future<Program> Program::build_in_background(Context context, ProgramSource source,
                                                  ProgramOptions options) {
  return std::async(std::launch::async, build, std::move(context), std::move(source), std::move(options));
}

Program Program::compile(const Context& context, const ProgramSource& source, const ProgramOptions& options) {
  return Program{
      compile_unit(target_of(context, options), expand(source, options), ProgramKind::object, options.label)};
}

Program Program::link(const std::vector<Program>& parts, const LinkOptions& options) {
  if (parts.empty()) throw Error{ErrorCode::invalid_argument, options.label, "there is nothing to link"};
  const BuildTarget& target = parts.front().state_->target;
  std::vector<TranslationUnit> units;
  for (const Program& part : parts) {
    const State& state = *part.state_;
    if (state.target.context != target.context) throw_wrong_context(state.label);
    if (state.kind == ProgramKind::executable)
      throw Error{ErrorCode::invalid_argument, state.label, "is already linked",
                  "make it with Program::compile"};
    if (state.target.devices != target.devices)
      throw Error{ErrorCode::invalid_argument, state.label,
                  "was compiled for other devices than the first part"};
    units.insert(units.end(), state.units.begin(), state.units.end());
  }
  if (std::ranges::any_of(parts, [](const Program& part) { return part.state_->units.empty(); }))
    units.clear();
  return with_signatures(build_or_drop_signatures(target, units, options, [&] {
    State program = link_parts(target, native_handles(parts), options);
    program.units = units;
    return program;
  }));
}

Program Program::from_binary(const Context& context, std::string_view binary, const std::string& label) {
  return Program{unpack(target_of(context), binary, label)};
}

Program Program::from_built_in(const Context& context, const std::vector<std::string>& names) {
  if (names.empty()) throw Error{ErrorCode::invalid_argument, "built-in kernels", "none was named"};
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ";") + name;
  BuildTarget target = target_of(context);
  for (const std::string& name : names)
    std::erase_if(target.devices, [&](const Device& device) {
      return std::ranges::count(device.info().built_in_kernels, name) == 0;
    });
  if (target.devices.empty())
    throw Error{ErrorCode::unsupported, list, "is not built into any of the devices"};

  const std::vector<cl_device_id> devices = native_handles(target.devices);
  cl_int status = CL_SUCCESS;
  State program{cl::Program{clCreateProgramWithBuiltInKernels(context.native(), count_of(devices),
                                                              devices.data(), list.c_str(), &status)},
                target, list};
  check(status, list, "clCreateProgramWithBuiltInKernels");
  // The standard says that these need no build.
  if (is_pocl(context.device().platform())) finish_build(program);
  return with_signatures(std::move(program));
}

Program Program::wrap(const Context& context, cl_program native, const std::string& label) {
  require_handle_of(context, clGetProgramInfo, native, CL_PROGRAM_CONTEXT, label);
  BuildTarget target = target_of(context);
  const auto build_info = [&](const Device& device, cl_program_build_info name) {
    return query_or_zero<cl_int>(clGetProgramBuildInfo, native, device.native(), name);
  };
  std::erase_if(target.devices, [&](const Device& device) {
    return build_info(device, CL_PROGRAM_BUILD_STATUS) != CL_BUILD_SUCCESS;
  });
  if (target.devices.empty()) throw Error{ErrorCode::invalid_argument, label, "has not been built"};
  const cl_int type = build_info(target.devices.front(), CL_PROGRAM_BINARY_TYPE);
  State program{cl::Program{native, true}, target, label};
  if (type == CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT) program.kind = ProgramKind::object;
  if (type == CL_PROGRAM_BINARY_TYPE_LIBRARY) program.kind = ProgramKind::library;
  return with_signatures(std::move(program));
}

std::vector<std::string> Program::kernel_names() const {
  std::vector<std::string> names;
  for (const KernelSignature& signature : state_->kernels) names.push_back(signature.name);
  std::ranges::sort(names);
  return names;
}

ProgramKind Program::kind() const {
  return state_->kind;
}

const std::string& Program::build_log() const {
  return state_->log;
}

bool Program::is_from_cache() const {
  return state_->is_from_cache;
}

std::string Program::binary() const {
  return pack(*state_);
}

const Context& Program::context() const {
  return state_->target.context;
}

cl_program Program::native() const {
  return state_->handle();
}

}  // namespace baton::compute
