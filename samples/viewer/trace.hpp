#pragma once

#include <deque>

#include <baton/engine/engine.hpp>

#include "interruptions.hpp"

namespace baton::viewer {

/// The newest frames' timings, for `--trace`. With no file it does nothing.
class Trace {
 public:
  explicit Trace(std::filesystem::path file) : file_{std::move(file)} { check_output(file_); }

  void add(std::span<const FrameTimings> frames) {
    constexpr std::size_t most_frames = 10'000;
    if (file_.empty()) return;
    for (FrameTimings frame : frames) {
      // Each engine counts from 0, and a reload makes a new one.
      if (!frames_.empty() && frame.frame <= frames_.back().frame) origin_ = end_;
      for (PassTime& pass : frame.passes) {
        pass.start += origin_;
        end_ = std::max(end_, pass.start + pass.seconds);
      }
      frames_.push_back(std::move(frame));
      if (frames_.size() > most_frames) frames_.pop_front();
    }
  }

  void write(Engine& engine) {
    if (file_.empty()) return;
    add(engine.wait_for_timings());
    const HeldInterruptions held{file_};
    write_file(file_, trace_json(std::vector<FrameTimings>{frames_.begin(), frames_.end()}));
  }

 private:
  std::filesystem::path file_;
  std::deque<FrameTimings> frames_;
  double origin_ = 0;
  double end_ = 0;
};

}  // namespace baton::viewer
