#pragma once

#include <cstdint>

#include <glm/vec4.hpp>

/// The structs and constants that kernels and the host share, compiled from the kernels' own headers.
namespace baton::device {

using float4 = glm::vec4;
using uint = std::uint32_t;
using ulong = std::uint64_t;

#include "engine/layouts.h"
#include "particles/layouts.h"

}  // namespace baton::device
