#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <utility>

#include <baton/compute/native.hpp>

namespace baton::compute {

class Context;

/// How far a command has come.
enum class EventStatus { complete, running, submitted, queued, failed };

/// A command's way through the queue, on the device's clock.
struct EventTimes {
  std::chrono::nanoseconds queued, submitted, started, ended;
  std::chrono::nanoseconds duration() const { return ended - started; }
};

/// The completion of one command. An empty event counts as complete.
class Event {
 public:
  Event() = default;
  /// Takes over the reference that an enqueue call returned.
  static Event adopt(_cl_event* native) { return Event{native}; }
  /// Adds a reference to an event that was made elsewhere.
  static Event wrap(_cl_event* native);

  Event(const Event& other) : Event{wrap(other.native_)} {}
  Event(Event&& other) noexcept : native_{std::exchange(other.native_, nullptr)} {}
  Event& operator=(Event other) noexcept {
    std::swap(native_, other.native_);
    return *this;
  }
  ~Event();

  /// Blocks until the command has run. Throws if it failed.
  void wait() const;
  /// Flushes the command's queue if need be, so polling comes to an end.
  EventStatus status() const;
  /// Throws if the command failed.
  bool is_complete() const;
  /// Calls `callback` once, with `complete` or `failed`, on any thread. It must not block or throw.
  /// PoCL makes no call for a command that was cancelled.
  void on_complete(std::function<void(EventStatus)> callback) const;
  /// Waits for the command. Throws `unsupported` unless its queue has `profiling` on.
  EventTimes times() const;
  /// The `CL_COMMAND_*` number, or 0 for an empty event.
  unsigned command_type() const;

  _cl_event* native() const { return native_; }

 private:
  explicit Event(_cl_event* native) : native_{native} {}
  _cl_event* native_ = nullptr;
};

/// Waits for every event, and then throws if one failed.
void wait_for_all(std::span<const Event> events);

/// An event that the host completes. One that is destroyed first fails, so that no queue waits for ever.
class UserEvent {
 public:
  explicit UserEvent(const Context& context);
  UserEvent(UserEvent&&) noexcept = default;
  UserEvent& operator=(UserEvent&&) = delete;
  ~UserEvent();

  const Event& event() const { return event_; }
  void complete();
  /// Cancels the commands that wait for this event.
  void fail();

 private:
  void settle(int status);
  Event event_;
  bool settled_ = false;
};

}  // namespace baton::compute
