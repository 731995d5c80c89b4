#pragma once

#include <utility>

#include <baton/compute/native.hpp>

namespace baton::compute {

/// The completion of one command. An empty event counts as complete.
class Event {
 public:
  Event() = default;
  /// Takes over the reference that an enqueue call returned.
  static Event adopt(_cl_event* native) { return Event{native}; }

  Event(const Event& other);
  Event(Event&& other) noexcept : native_{std::exchange(other.native_, nullptr)} {}
  Event& operator=(Event other) noexcept {
    std::swap(native_, other.native_);
    return *this;
  }
  ~Event();

  /// Blocks until the command has run. Throws if it failed.
  void wait() const;
  bool is_complete() const;

  _cl_event* native() const { return native_; }

 private:
  explicit Event(_cl_event* native) : native_{native} {}
  _cl_event* native_ = nullptr;
};

}  // namespace baton::compute
