#include <set>
#include <sstream>

#include <fmt/core.h>

#include <baton/core/error.hpp>

#include "kernel_state.hpp"

namespace baton::compute {

struct Program::State {
  cl::Program handle;
  Context context;
  std::string label;
};

namespace {

// Drivers' caches miss a changed include, so the compiler is given one whole text.
void expand(std::string_view text, const std::string& file, std::set<std::string>& seen, std::string& out) {
  constexpr std::string_view directive = "#include \"";
  std::istringstream lines{std::string{text}};
  out += fmt::format("#line 1 \"{}\"\n", file);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    if (!line.starts_with(directive)) {
      out += line + '\n';
      continue;
    }
    const std::string name =
        line.substr(directive.size(), line.find('"', directive.size()) - directive.size());
    const auto included = kernel_library().find(name);
    if (!included)
      throw Error{ErrorCode::build_failed, fmt::format("{}:{}", file, number), "cannot find '" + name + "'"};
    if (seen.insert(name).second) expand(*included, name, seen, out);
    out += fmt::format("#line {} \"{}\"\n", number + 1, file);
  }
}

}  // namespace

Program Program::from_source(const Context& context, std::string_view source, const ProgramOptions& options) {
  std::string text;
  for (const auto& [name, value] : options.defines) text += fmt::format("#define {} {}\n", name, value);
  std::set<std::string> seen;
  expand(source, "source", seen, text);

  cl_int status = CL_SUCCESS;
  const cl::Program handle{cl::Context{context.native(), true}, text, false, &status};
  check(status, options.label, "clCreateProgramWithSource");
  status = handle.build("-cl-std=CL1.2");
  if (status == CL_BUILD_PROGRAM_FAILURE)
    throw Error{ErrorCode::build_failed, options.label,
                "did not compile:\n" + handle.getBuildInfo<CL_PROGRAM_BUILD_LOG>().front().second};
  check(status, options.label, "clBuildProgram");
  return Program{std::make_shared<State>(State{handle, context, options.label})};
}

Program Program::from_library(const Context& context, std::string_view file, ProgramOptions options) {
  options.label = file;
  return from_source(context, fmt::format("#include \"{}\"", file), options);
}

Kernel Program::kernel(const std::string& name) const {
  cl_int status = CL_SUCCESS;
  const cl::Kernel handle{state_->handle, name.c_str(), &status};
  if (status == CL_INVALID_KERNEL_NAME)
    throw Error{ErrorCode::invalid_argument, state_->label, "has no kernel named '" + name + "'"};
  check(status, name, "clCreateKernel");
  return Kernel{std::make_unique<Kernel::State>(
      Kernel::State{handle, state_->context, name, handle.getInfo<CL_KERNEL_NUM_ARGS>()})};
}

cl_program Program::native() const {
  return state_->handle();
}

Kernel::Kernel(std::unique_ptr<State> state) : state_{std::move(state)} {}
Kernel::Kernel(Kernel&&) noexcept = default;
Kernel& Kernel::operator=(Kernel&&) noexcept = default;
Kernel::~Kernel() = default;

const std::string& Kernel::name() const {
  return state_->name;
}

cl_kernel Kernel::native() const {
  return state_->handle();
}

}  // namespace baton::compute
