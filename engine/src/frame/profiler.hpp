#pragma once

#include <deque>

#include <baton/compute/queue.hpp>
#include <baton/engine/timings.hpp>
#include <baton/render/timestamp.hpp>

namespace baton {

/// Times passes as laps between marks, and collects the answers as they arrive. Unless it is on, it does
/// nothing.
class Profiler {
 public:
  Profiler(render::Context gl, compute::Queue& queue, bool is_on)
      : gl_{std::move(gl)}, queue_{queue}, is_on_{is_on} {}

  /// Begins a run of laps on one processor.
  void start(Processor processor) { lap(processor, {}); }
  /// Ends a pass that began at the processor's last mark.
  void lap(Processor processor, std::string_view name) {
    if (is_on_ && marks_.size() < most_marks) mark(processor, name);
  }
  void end_frame();

  /// Adds the frames that are complete to `arrived`, which `end_frame` empties first.
  void collect();
  std::span<const FrameTimings> arrived() const { return arrived_; }

 private:
  // For a long `advance`, or a host that never finishes a frame.
  static constexpr std::size_t most_marks = 4096;
  using Seconds = std::chrono::duration<double>;
  struct Mark {
    Processor processor;
    std::string name;
    Seconds issued;
    compute::Event marker;
    std::optional<render::Timestamp> timestamp;
  };

  void mark(Processor processor, std::string_view name);
  /// Empty until its processor has reached it.
  std::optional<Seconds> time_of(const Mark& mark);

  render::Context gl_;
  compute::Queue& queue_;
  bool is_on_;

  std::chrono::steady_clock::time_point origin_ = std::chrono::steady_clock::now();
  // Where each device's clock stood at `origin_`.
  std::optional<std::chrono::nanoseconds> gl_origin_;
  std::optional<std::chrono::nanoseconds> opencl_origin_;

  std::vector<Mark> marks_;
  std::deque<std::vector<Mark>> waiting_;
  std::vector<FrameTimings> arrived_;
  std::uint64_t frames_arrived_ = 0;
};

}  // namespace baton
