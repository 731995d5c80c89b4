#include "frame/profiler.hpp"

#include <algorithm>
#include <array>

namespace baton {

void Profiler::mark(Processor processor, std::string_view name) {
  Mark mark{processor, std::string{name}, std::chrono::steady_clock::now() - origin_, {}, {}};
  if (processor == Processor::opencl) mark.marker = queue_.marker();
  if (processor == Processor::gl) {
    if (!gl_origin_) gl_origin_ = render::Timestamp::now(gl_) - (std::chrono::steady_clock::now() - origin_);
    mark.timestamp.emplace(gl_).record();
  }
  marks_.push_back(std::move(mark));
}

void Profiler::end_frame() {
  if (!is_on_) return;
  arrived_.clear();
  waiting_.push_back(std::exchange(marks_, {}));
  collect();
}

std::optional<Profiler::Seconds> Profiler::time_of(const Mark& mark) {
  if (mark.timestamp && gl_origin_) {
    const auto time = mark.timestamp->time();
    return time ? std::optional<Seconds>{*time - *gl_origin_} : std::nullopt;
  }
  if (mark.processor == Processor::host) return mark.issued;
  if (!mark.marker.is_complete()) return std::nullopt;
  const compute::EventTimes times = mark.marker.times();
  if (!opencl_origin_)
    opencl_origin_ = times.queued - std::chrono::duration_cast<std::chrono::nanoseconds>(mark.issued);
  return times.ended - *opencl_origin_;
}

void Profiler::collect() {
  for (; !waiting_.empty(); waiting_.pop_front()) {
    FrameTimings frame{frames_arrived_, {}};
    std::array<double, 3> last{};
    for (const Mark& mark : waiting_.front()) {
      const std::optional<Seconds> time = time_of(mark);
      if (!time) return;
      const double start = std::exchange(last.at(static_cast<std::size_t>(mark.processor)), time->count());
      if (!mark.name.empty())
        frame.passes.push_back({mark.name, mark.processor, start, std::max(time->count() - start, 0.0)});
    }
    arrived_.push_back(std::move(frame));
    ++frames_arrived_;
  }
}

}  // namespace baton
