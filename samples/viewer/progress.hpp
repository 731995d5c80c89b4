#pragma once

#include <chrono>

#include <fmt/core.h>
#include <unistd.h>

namespace baton::viewer {

/// One line on standard error that counts frames, if that is a terminal.
class Progress {
 public:
  explicit Progress(std::uint32_t last_frame) : last_frame_{last_frame} {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(std::uint32_t frame) {
    const Clock::time_point now = Clock::now();
    if (!is_terminal_ || (width_ != 0 && now - shown_ < std::chrono::milliseconds{100})) return;
    std::string line = fmt::format("frame {} of {}", frame, last_frame_);
    if (frame != 0)
      line += fmt::format(", {:.0f} s left", std::chrono::duration<double>{now - start_}.count() *
                                                 (last_frame_ - frame) / frame);
    width_ = std::max(width_, static_cast<int>(line.size()));
    fmt::print(stderr, "\r{:<{}}", line, width_);
    shown_ = now;
  }

  /// Before anything else is printed.
  void clear() {
    if (width_ != 0) std::fprintf(stderr, "\r%*s\r", std::exchange(width_, 0), "");
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::uint32_t last_frame_;
  bool is_terminal_ = isatty(fileno(stderr)) != 0;
  int width_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point shown_;
};

}  // namespace baton::viewer
