#pragma once

#include <baton/compute/program.hpp>

#include "opencl.hpp"

namespace baton::compute {

/// What a program is built for.
struct BuildTarget {
  Context context;
  std::vector<Device> devices;
};

/// What the compiler is given: source with nothing left to include, and its flags.
struct TranslationUnit {
  std::string text;
  std::string flags;
  bool operator==(const TranslationUnit&) const = default;
};

struct KernelSignature {
  std::string name;
  std::string attributes;
  std::vector<ParameterInfo> parameters;
};

struct Program::State {
  cl::Program handle;
  BuildTarget target;
  std::string label;
  ProgramKind kind = ProgramKind::executable;
  std::string log = {};
  /// Empty if the source is not at hand.
  std::vector<TranslationUnit> units = {};
  std::vector<KernelSignature> kernels = {};
  bool is_from_cache = false;
};

cl::Kernel create_kernel(cl_program program, const std::string& name);

/// Fills in `program.kernels`. Where a parameter is of a struct or typedef, the device is asked what it is.
void read_signatures(Program::State& program);

/// The values of constant expressions, written after unit number `unit` of the program.
std::vector<std::uint64_t> evaluate(const Program::State& program, std::size_t unit,
                                    const std::vector<std::string>& expressions);

/// `Program::build`, for source that is already expanded.
Program build_unit(const Context& context, const TranslationUnit& unit, const ProgramOptions& options);

}  // namespace baton::compute
