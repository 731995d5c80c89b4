#pragma once

#include <filesystem>

namespace baton::viewer {

/// While one exists, Ctrl-C and its kin wait. Its end then ends the process as the signal would have.
/// They nest, on one thread.
class HeldInterruptions {
 public:
  HeldInterruptions();
  /// For writing a file. A pipe may block for ever, so nothing is held for one.
  explicit HeldInterruptions(const std::filesystem::path& file);
  HeldInterruptions(const HeldInterruptions&) = delete;
  HeldInterruptions& operator=(const HeldInterruptions&) = delete;
  ~HeldInterruptions();

  static bool is_one_waiting();

 private:
  bool holds_ = false;
};

/// `require_writable`, which leaves no trial file when it is interrupted. An empty path passes.
void check_output(const std::filesystem::path& file);

}  // namespace baton::viewer
