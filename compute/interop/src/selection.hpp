#pragma once

#include "session.hpp"

namespace baton::interop {

/// Tries routes between one GL context and one device.
class Selection {
 public:
  Selection(const render::Context& gl, const std::optional<compute::Device>& device);

  /// Opens the forced route, or the fastest that works.
  std::shared_ptr<Session> choose(std::optional<Route> forced, const Log& log);
  std::vector<Verdict> survey();

 private:
  /// Adds a verdict. Null if the route does not work.
  std::shared_ptr<Session> attempt(Route route);
  std::shared_ptr<RouteDriver> open(Route route);

  Candidate candidate_;
  bool same_device_;
  std::vector<Verdict> verdicts_;
};

}  // namespace baton::interop
