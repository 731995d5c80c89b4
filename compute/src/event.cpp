#include <baton/compute/event.hpp>

#include "opencl.hpp"

namespace baton::compute {

Event::Event(const Event& other) : native_{other.native_} {
  if (native_) clRetainEvent(native_);
}

Event::~Event() {
  if (native_) clReleaseEvent(native_);
}

void Event::wait() const {
  if (native_) check(clWaitForEvents(1, &native_), "event", "clWaitForEvents");
}

bool Event::is_complete() const {
  cl_int status = CL_COMPLETE;
  if (native_)
    check(clGetEventInfo(native_, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, nullptr),
          "event", "clGetEventInfo");
  if (status < 0) throw_driver_error(status, "event", "its command");
  return status == CL_COMPLETE;
}

}  // namespace baton::compute
