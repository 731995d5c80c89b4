#include <baton/compute/queue.hpp>

#include "flush.hpp"
#include "queue_state.hpp"
#include "quirks.hpp"

namespace baton::compute {
namespace {

std::shared_ptr<_cl_command_queue> adopt(cl_command_queue queue) {
  return {queue, clReleaseCommandQueue};
}

}  // namespace

namespace detail {

// PoCL's worker threads crash if the process ends under them.
QueueState::~QueueState() {
  if (owned) clFinish(handle.get());
}

void WaitList::gather(const Submission& submission) {
  if (submission.after.size() > few_.size()) many_.resize(submission.after.size());
  cl_event* const list = many_.empty() ? few_.data() : many_.data();
  for (const Event& event : submission.after) {
    if (!event.native()) continue;
    list[size_++] = event.native();
    // PoCL waits for ever on an event that has already failed.
    const auto status =
        query<cl_int>("event", clGetEventInfo, event.native(), CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (status < 0) throw_driver_error(status, "event", "a command in the wait list");
    auto* const queue =
        query_or_zero<cl_command_queue>(clGetEventInfo, event.native(), CL_EVENT_COMMAND_QUEUE);
    if (queue == submission.queue->handle.get()) continue;
    require_handle_of(submission.queue->context, clGetEventInfo, event.native(), CL_EVENT_CONTEXT, "event");
    // Another queue may never start the command unless it is flushed.
    if (queue && status == CL_QUEUED) flush_at_pace(queue);
  }
}

void barrier(const Submission& submission) {
  enqueue(submission, "queue", "clEnqueueBarrierWithWaitList", clEnqueueBarrierWithWaitList);
}

void marker(const Submission& submission) {
  enqueue(submission, "queue", "clEnqueueMarkerWithWaitList", clEnqueueMarkerWithWaitList);
}

void migrate(const Submission& submission, std::span<const Memory* const> objects, bool to_host,
             bool keep_contents) {
  if (objects.empty()) throw Error{ErrorCode::invalid_argument, "queue", "there is nothing to migrate"};
  std::vector<cl_mem> handles;
  for (const Memory* object : objects) {
    if (!keep_contents && object->size_bytes() != object->state().size_bytes)
      throw Error{ErrorCode::invalid_argument, object->label(),
                  "discarding a slice would discard its whole buffer"};
    handles.push_back(object->state().usable_in(submission.queue->context, submission.queue->handle.get()));
  }
  // A migration is only a hint, and the next read or map brings the data anyway.
  if (to_host && crashes_migrating_to_host(submission.queue->device.platform())) {
    enqueue_nothing(submission);
    return;
  }
  const cl_mem_migration_flags flags = (to_host ? CL_MIGRATE_MEM_OBJECT_HOST : 0) |
                                       (keep_contents ? 0 : CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED);
  enqueue(submission, objects.front()->label(), "clEnqueueMigrateMemObjects", clEnqueueMigrateMemObjects,
          count_of(handles), handles.data(), flags);
}

}  // namespace detail

AsyncCommands::AsyncCommands(const detail::QueueState& queue, std::span<const Event> after) : queue_{&queue} {
  if (after.size() > few_.size()) {
    many_.assign(after.begin(), after.end());
  } else {
    std::ranges::copy(after, few_.begin());
  }
}

detail::Submission AsyncCommands::submission(Event* done) const {
  return {queue_, many_.empty() ? std::span<const Event>{few_} : many_, done};
}

Queue::Queue(const Context& context, const QueueOptions& options) {
  const Device& device = options.device ? *options.device : context.device();
  require_member(context, device);
  if (options.out_of_order && !device.info().has_out_of_order_queues)
    throw Error{ErrorCode::unsupported, device.info().name, "has no out-of-order queues"};
  const cl_command_queue_properties properties =
      (options.out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0) |
      (options.profiling ? CL_QUEUE_PROFILING_ENABLE : 0);
  cl_int status = CL_SUCCESS;
  cl_command_queue handle = clCreateCommandQueue(context.native(), device.native(), properties, &status);
  check(status, "queue", "clCreateCommandQueue");
  state_ = std::make_unique<detail::QueueState>(adopt(handle), context, device, options.out_of_order);
}

Queue Queue::wrap(const Context& context, cl_command_queue native) {
  require_handle_of(context, clGetCommandQueueInfo, native, CL_QUEUE_CONTEXT, "queue");
  const auto properties =
      query<cl_command_queue_properties>("queue", clGetCommandQueueInfo, native, CL_QUEUE_PROPERTIES);
  clRetainCommandQueue(native);
  auto handle = adopt(native);
  return Queue{std::make_unique<detail::QueueState>(
      std::move(handle), context,
      Device::wrap(query<cl_device_id>("queue", clGetCommandQueueInfo, native, CL_QUEUE_DEVICE)),
      (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0, false)};
}

Queue::Queue(std::unique_ptr<detail::QueueState> state) : state_{std::move(state)} {}
Queue::Queue(Queue&&) noexcept = default;
Queue& Queue::operator=(Queue&&) noexcept = default;
Queue::~Queue() = default;

void Queue::flush() {
  flush_at_pace(state_->handle.get());
}

void Queue::finish() {
  check(clFinish(state_->handle.get()), "queue", "clFinish");
}

const Context& Queue::context() const {
  return state_->context;
}

const Device& Queue::device() const {
  return state_->device;
}

bool Queue::is_out_of_order() const {
  return state_->out_of_order;
}

cl_command_queue Queue::native() const {
  return state_->handle.get();
}

}  // namespace baton::compute
