#include "opencl.hpp"

#include <fmt/core.h>

#include <baton/core/error.hpp>

namespace baton::compute {
namespace {

// The statuses that Baton's own checks cannot rule out.
std::string_view meaning(cl_int status) {
  switch (status) {
    case CL_DEVICE_NOT_AVAILABLE:
      return "the device is in use elsewhere, or gone";
    case CL_COMPILER_NOT_AVAILABLE:
    case CL_LINKER_NOT_AVAILABLE:
      return "the driver has no compiler";
    case CL_OUT_OF_RESOURCES:
      return "the device ran out of resources, or an earlier kernel left its buffers";
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
      return "the command, or one that it waited for, failed";
    default:
      return {};
  }
}

}  // namespace

void throw_driver_error(cl_int status, std::string_view subject, std::string_view call) {
  const std::string problem = fmt::format("{} failed with OpenCL error {}", call, status);
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY)
    throw Error{ErrorCode::out_of_memory, subject, problem, "memory has run out"};
  throw Error{ErrorCode::driver_failure, subject, problem, meaning(status)};
}

}  // namespace baton::compute
