#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace baton {

/// Who does a pass's work.
enum class Processor { host, gl, opencl };

/// As the trace and the viewer spell it.
std::string_view name_of(Processor processor);

/// One stretch of a frame's work. An emitter's launch or draw has the emitter's name. GL's "round trip" is
/// the time for which it waits for OpenCL, so it covers OpenCL's passes.
struct PassTime {
  std::string name;
  Processor processor = Processor::host;
  double start = 0;  ///< In seconds since the engine was made. All three processors share this clock.
  double seconds = 0;
};

/// The passes from the end of one `Engine::finish` to the end of the next, in the order that they were
/// issued.
struct FrameTimings {
  std::uint64_t frame = 0;  ///< From 0.
  std::vector<PassTime> passes;

  /// The sum of one processor's passes.
  double seconds_on(Processor processor) const;
};

/// The frames as JSON in Chrome's trace format, which Perfetto opens.
std::string trace_json(std::span<const FrameTimings> frames);

}  // namespace baton
