#pragma once

#include <baton/compute/event.hpp>

namespace baton::compute {
namespace detail {
void wait_quietly(const Event& event) noexcept;
}

/// Host memory that a command is still using. It is out of reach until the command has run, and the
/// destructor waits for that, so the driver is never left with a dangling pointer.
template <class Value>
class [[nodiscard]] Pending {
 public:
  Pending() = default;
  Pending(Event event, Value value) : event_{std::move(event)}, value_{std::move(value)} {}
  Pending(Pending&&) noexcept = default;
  Pending& operator=(Pending other) noexcept {
    std::swap(event_, other.event_);
    std::swap(value_, other.value_);
    return *this;
  }
  ~Pending() { detail::wait_quietly(event_); }

  const Event& event() const { return event_; }
  bool is_ready() const { return event_.is_complete(); }
  /// Waits, and hands the value over. Throws if the command failed.
  Value get() {
    event_.wait();
    return std::exchange(value_, {});
  }

 private:
  Event event_;
  Value value_;
};

}  // namespace baton::compute
