#pragma once

#include <baton/compute/detail/enqueue.hpp>

#include "memory_state.hpp"

namespace baton::compute::detail {

struct QueueState {
  /// Mappings share it, which is cheaper than the driver's own count.
  std::shared_ptr<_cl_command_queue> handle;
  Context context;
  Device device;
  bool out_of_order = false;
  bool owned = true;

  ~QueueState();
};

/// A submission's events as the driver takes them. Throws if one is of another context.
class WaitList {
 public:
  explicit WaitList(const Submission& submission) {
    if (!submission.after.empty()) gather(submission);
  }

  cl_uint size() const { return size_; }
  const cl_event* data() const {
    if (size_ == 0) return nullptr;
    return many_.empty() ? few_.data() : many_.data();
  }

 private:
  void gather(const Submission& submission);
  std::array<cl_event, 8> few_;
  std::vector<cl_event> many_;
  cl_uint size_ = 0;
};

/// Calls a `clEnqueue*` function, given its arguments between the queue and the wait list.
template <class Function, class... Arguments>
void enqueue(const Submission& submission, std::string_view subject, std::string_view name, Function function,
             Arguments... arguments) {
  const WaitList after{submission};
  cl_event done = nullptr;
  check(function(submission.queue->handle.get(), arguments..., after.size(), after.data(),
                 submission.done ? &done : nullptr),
        subject, name);
  if (submission.done) *submission.done = Event::adopt(done);
}

/// Commands that act as one: each waits for the one before, and the last gives the event.
class Chain {
 public:
  explicit Chain(const Submission& whole) : whole_{whole} {}

  Submission next(bool is_last) {
    Submission step{whole_.queue, whole_.after, nullptr};
    if (std::exchange(started_, true)) {
      previous_ = std::move(current_);
      step.after = {&previous_, 1};
    }
    if (is_last) {
      step.done = whole_.done;
    } else if (whole_.queue->out_of_order) {
      step.done = &current_;
    }
    return step;
  }

 private:
  Submission whole_;
  Event previous_;
  Event current_;
  bool started_ = false;
};

inline cl_bool blocks(const Submission& submission) {
  return submission.done ? CL_FALSE : CL_TRUE;
}

inline cl_mem usable(const Submission& submission, const Region& region) {
  return region.memory->state().usable_in(submission.queue->context, submission.queue->handle.get());
}

inline cl_mem writable(const Submission& submission, const Region& region) {
  region.memory->state().require(Use::write);
  return usable(submission, region);
}

/// A command with no work still passes on the events that it was to wait for.
inline void enqueue_nothing(const Submission& submission) {
  if (submission.done || !submission.after.empty()) marker(submission);
}

}  // namespace baton::compute::detail
