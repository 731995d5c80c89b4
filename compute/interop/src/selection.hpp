#pragma once

#include "session.hpp"

namespace baton::interop {

/// Tries routes between one GL context and one device.
class Selection {
 public:
  Selection(const render::Context& gl, const Options& options);

  /// Opens the forced route, or the fastest that works.
  std::shared_ptr<Session> choose();
  std::vector<Verdict> survey();

 private:
  /// Adds a verdict. Null if the route does not work.
  std::shared_ptr<Session> attempt(Route route);
  std::shared_ptr<RouteDriver> open(Route route);

  Candidate candidate_;
  std::optional<Route> forced_;
  bool same_device_;
  std::vector<Verdict> verdicts_;
};

}  // namespace baton::interop
