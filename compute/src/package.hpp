#pragma once

#include "program_state.hpp"

// The format of exported binaries and of the cache's files.
namespace baton::compute {

/// What must be the same for a binary to be valid.
std::string device_identity(const Device& device);

/// 128 bits, in hexadecimal.
std::string digest(std::string_view bytes);

std::string pack(const Program::State& program);

/// Throws `malformed_file` if the package is damaged, and `unsupported` if it lacks one of the devices.
Program::State unpack(const BuildTarget& target, std::string_view package, const std::string& label);

}  // namespace baton::compute
