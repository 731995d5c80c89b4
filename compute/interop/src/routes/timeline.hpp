#pragma once

#include <chrono>
#include <cstdint>

namespace baton::interop {

/// A count that only rises, and that a device and any thread of the host can each raise or wait for.
class Timeline {
 public:
  virtual ~Timeline() = default;
  virtual std::uint64_t count() const = 0;
  /// Returns when the count is `least` or more, or after `longest`.
  virtual void wait_for(std::uint64_t least, std::chrono::nanoseconds longest) const = 0;
  virtual void raise_to(std::uint64_t count) = 0;
};

}  // namespace baton::interop
