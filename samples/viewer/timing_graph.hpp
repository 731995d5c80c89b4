#pragma once

#include <array>
#include <deque>

#include <baton/engine/timings.hpp>

namespace baton::viewer {

/// A line for each processor over the last few seconds, and the mean time of each pass.
class TimingGraph {
 public:
  void add(std::span<const FrameTimings> frames);
  void show() const;

 private:
  void show_lines() const;
  void show_passes() const;

  std::deque<FrameTimings> frames_;
};

}  // namespace baton::viewer
