#pragma once

#include "program_state.hpp"

namespace baton::compute {

/// The macros and then the source, with its includes written out. Drivers' own caches miss a changed include,
/// and their `-I` breaks on spaces.
TranslationUnit expand(const ProgramSource& source, const ProgramOptions& options);

}  // namespace baton::compute
