#include "opencl.hpp"

#include <fmt/core.h>

#include <baton/core/error.hpp>

namespace baton::compute {

void throw_driver_error(cl_int status, std::string_view subject, std::string_view call) {
  const std::string problem = fmt::format("{} failed with OpenCL error {}", call, status);
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY)
    throw Error{ErrorCode::out_of_memory, subject, problem, "memory has run out"};
  throw Error{ErrorCode::driver_failure, subject, problem};
}

}  // namespace baton::compute
