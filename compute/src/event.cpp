#include <baton/compute/pending.hpp>

#include "flush.hpp"
#include "handles.hpp"

namespace baton::compute {
namespace {

using Callback = std::function<void(EventStatus)>;

cl_int execution_status(cl_event event, void (*flush)(cl_command_queue) = flush_if_due) {
  if (!event) return CL_COMPLETE;
  const auto status = query<cl_int>("event", clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
  if (status == CL_QUEUED)
    if (auto* const queue = query_or_zero<cl_command_queue>(clGetEventInfo, event, CL_EVENT_COMMAND_QUEUE))
      flush(queue);
  return status;
}

EventStatus status_of(cl_int status) {
  return status < 0 ? EventStatus::failed : static_cast<EventStatus>(status);
}

// NVIDIA says "complete" of a command that was cancelled, so the event itself is asked too.
void CL_CALLBACK call_once(cl_event event, cl_int status, void* callback) noexcept {
  cl_int ignored = CL_SUCCESS;
  status =
      std::min(status, try_query<cl_int>(ignored, clGetEventInfo, event, CL_EVENT_COMMAND_EXECUTION_STATUS));
  (*std::unique_ptr<Callback>{static_cast<Callback*>(callback)})(status_of(status));
}

}  // namespace

Event Event::wrap(cl_event native) {
  if (native) clRetainEvent(native);
  return Event{native};
}

Event::~Event() {
  if (native_) clReleaseEvent(native_);
}

void Event::wait() const {
  if (native_) check(clWaitForEvents(1, &native_), "event", "clWaitForEvents");
}

EventStatus Event::status() const {
  return status_of(execution_status(native_));
}

bool Event::is_complete() const {
  const cl_int status = execution_status(native_);
  if (status < 0) throw_driver_error(status, "event", "its command");
  return status == CL_COMPLETE;
}

void Event::on_complete(Callback callback) const {
  if (!callback) throw Error{ErrorCode::invalid_argument, "event", "the callback is empty"};
  if (const EventStatus now = status_of(execution_status(native_, flush_at_pace));
      now == EventStatus::complete || now == EventStatus::failed) {
    callback(now);
    return;
  }
  auto* const owned = new Callback{std::move(callback)};
  const cl_int result = clSetEventCallback(native_, CL_COMPLETE, call_once, owned);
  if (result != CL_SUCCESS) delete owned;
  check(result, "event", "clSetEventCallback");
}

EventTimes Event::times() const {
  wait();
  const auto time = [&](cl_profiling_info name) {
    cl_int status = CL_SUCCESS;
    const auto ticks = try_query<cl_ulong>(status, clGetEventProfilingInfo, native_, name);
    if (status != CL_SUCCESS)
      throw Error{ErrorCode::unsupported, "event", "has no times", "make its queue with .profiling = true"};
    return std::chrono::nanoseconds{ticks};
  };
  return {time(CL_PROFILING_COMMAND_QUEUED), time(CL_PROFILING_COMMAND_SUBMIT),
          time(CL_PROFILING_COMMAND_START), time(CL_PROFILING_COMMAND_END)};
}

unsigned Event::command_type() const {
  return native_ ? query<cl_command_type>("event", clGetEventInfo, native_, CL_EVENT_COMMAND_TYPE) : 0;
}

void detail::wait_quietly(const Event& event) noexcept {
  if (cl_event native = event.native()) clWaitForEvents(1, &native);
}

void wait_for_all(std::span<const Event> events) {
  for (const Event& event : events) detail::wait_quietly(event);
  for (const Event& event : events) event.is_complete();
}

UserEvent::UserEvent(const Context& context) {
  cl_int status = CL_SUCCESS;
  event_ = Event::adopt(clCreateUserEvent(context.native(), &status));
  check(status, "user event", "clCreateUserEvent");
}

UserEvent::~UserEvent() {
  if (event_.native() && !settled_)
    clSetUserEventStatus(event_.native(), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

void UserEvent::complete() {
  settle(CL_COMPLETE);
}

void UserEvent::fail() {
  settle(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

void UserEvent::settle(int status) {
  if (settled_) throw Error{ErrorCode::invalid_argument, "user event", "was already completed or failed"};
  check(clSetUserEventStatus(event_.native(), status), "user event", "clSetUserEventStatus");
  settled_ = true;
}

}  // namespace baton::compute
