#include <nlohmann/json.hpp>

#include <baton/engine/timings.hpp>

namespace baton {

std::string_view name_of(Processor processor) {
  constexpr std::array<std::string_view, 3> names{"host", "OpenGL", "OpenCL"};
  return names.at(static_cast<std::size_t>(processor));
}

double FrameTimings::seconds_on(Processor processor) const {
  double sum = 0;
  for (const PassTime& pass : passes)
    if (pass.processor == processor) sum += pass.seconds;
  return sum;
}

std::string trace_json(std::span<const FrameTimings> frames) {
  const auto track = [](Processor processor) { return static_cast<int>(processor) + 1; };
  nlohmann::json events = nlohmann::json::array();
  for (const Processor processor : {Processor::host, Processor::gl, Processor::opencl})
    events.push_back({{"ph", "M"},
                      {"name", "thread_name"},
                      {"pid", 1},
                      {"tid", track(processor)},
                      {"args", {{"name", name_of(processor)}}}});
  for (const FrameTimings& frame : frames)
    for (const PassTime& pass : frame.passes)
      events.push_back({{"ph", "X"},
                        {"name", pass.name},
                        {"pid", 1},
                        {"tid", track(pass.processor)},
                        {"ts", pass.start * 1e6},
                        {"dur", pass.seconds * 1e6},
                        {"args", {{"frame", frame.frame}}}});
  return nlohmann::json{{"traceEvents", events}}.dump(-1, ' ', false,
                                                      nlohmann::json::error_handler_t::replace);
}

}  // namespace baton
