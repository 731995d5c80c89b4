#pragma once

#include "program_state.hpp"

// The driver's compiler and linker. Each function throws `build_failed` with the log.
namespace baton::compute {

/// Drivers keep a kernel's signature only if every step is given this.
inline constexpr std::string_view keep_signatures = "-cl-kernel-arg-info";

/// `kind` is `executable` or `object`.
Program::State compile_unit(const BuildTarget& target, const TranslationUnit& unit, ProgramKind kind,
                            const std::string& label);
Program::State link_parts(const BuildTarget& target, const std::vector<cl_program>& parts,
                          const LinkOptions& options);
/// An executable, in one step if there is one unit and nothing to tell the linker.
Program::State build_units(const BuildTarget& target, const std::vector<TranslationUnit>& units,
                           const LinkOptions& options);
/// For a program that was made from binaries or built-in kernels.
void finish_build(Program::State& program);

}  // namespace baton::compute
