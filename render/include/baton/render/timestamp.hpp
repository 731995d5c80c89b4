#pragma once

#include <chrono>

#include <baton/render/context.hpp>

namespace baton::render {

class Name;

/// Finds out, with no stall, when GL reached a point among its commands.
class Timestamp {
 public:
  explicit Timestamp(const Context& context);
  Timestamp(Timestamp&&) noexcept;
  Timestamp& operator=(Timestamp&&) noexcept;
  ~Timestamp();

  /// Places it after the commands so far.
  void record();
  /// On GL's clock. Empty until GL has got there.
  std::optional<std::chrono::nanoseconds> time() const;
  /// GL's clock at this moment.
  static std::chrono::nanoseconds now(const Context& context);

 private:
  std::unique_ptr<Name> query_;
  bool is_recorded_ = false;
};

}  // namespace baton::render
