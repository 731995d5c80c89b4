#pragma once

// CLHPP's handles stay at the 1.2 floor, while the C header declares what is detected at run time.
#define CL_TARGET_OPENCL_VERSION 300
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120

#include <string_view>

#include <CL/opencl.hpp>

#include <baton/core/access.hpp>

namespace baton::compute {

[[noreturn]] void throw_driver_error(cl_int status, std::string_view subject, std::string_view call);

/// Turns the status of the driver function `call` into an `Error` about `subject`.
inline void check(cl_int status, std::string_view subject, std::string_view call) {
  if (status != CL_SUCCESS) throw_driver_error(status, subject, call);
}

constexpr cl_mem_flags memory_flags(Access access) {
  if (access == Access::read_write) return CL_MEM_READ_WRITE;
  return access == Access::read_only ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY;
}

}  // namespace baton::compute
