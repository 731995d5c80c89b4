#pragma once

#include <condition_variable>
#include <mutex>

#include <baton/core/error.hpp>

#include "routes/timeline.hpp"

namespace baton::test {

/// Stands in for a timeline semaphore, which no CPU driver can share.
class HostTimeline : public interop::Timeline {
 public:
  std::uint64_t count() const override {
    const std::scoped_lock lock{mutex_};
    if (is_lost_) throw Error{ErrorCode::driver_failure, "timeline", "its device is lost"};
    return count_;
  }

  void wait_for(std::uint64_t least, std::chrono::nanoseconds longest) const override {
    std::unique_lock lock{mutex_};
    raised_.wait_for(lock, longest, [&] { return count_ >= least; });
  }

  void raise_to(std::uint64_t count) override {
    const std::scoped_lock lock{mutex_};
    count_ = count;
    raised_.notify_all();
  }

  /// For what must happen, so it waits long.
  bool reaches(std::uint64_t least) const {
    wait_for(least, std::chrono::seconds{60});
    return count() >= least;
  }

  void lose_device() {
    const std::scoped_lock lock{mutex_};
    is_lost_ = true;
  }

 private:
  mutable std::mutex mutex_;
  mutable std::condition_variable raised_;
  std::uint64_t count_ = 0;
  bool is_lost_ = false;
};

}  // namespace baton::test
