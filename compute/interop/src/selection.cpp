#include "selection.hpp"

#include <cstdlib>

#include <fmt/core.h>

#include <baton/interop/device_match.hpp>

#include "platform/platform.hpp"
#include "probe.hpp"
#include "routes/gl_sharing.hpp"

namespace baton::interop {
namespace {

template <class Choice>
std::optional<Choice> from_environment(const char* variable, Choice (*parse)(std::string_view)) {
  const char* name = std::getenv(variable);
  if (!name || *name == '\0') return std::nullopt;
  try {
    return parse(name);
  } catch (const Error& error) {
    throw Error{error.code(), variable, error.what()};
  }
}

// With a relay, the caller, the relay and a thread of the driver's are all busy at once. Where they have to
// share cores, a round trip takes several of the scheduler's time slices.
Sync choose_sync(const Options& options) {
  if (options.sync) return *options.sync;
  return from_environment("BATON_SYNC", parse_sync)
      .value_or(platform::usable_cores() < 4 ? Sync::wait : Sync::relay);
}

}  // namespace

Selection::Selection(const render::Context& gl, const Options& options)
    : candidate_{gl,
                 options.device ? *options.device : device_for(gl),
                 {options.cache, options.log},
                 choose_sync(options)},
      forced_{options.route},
      same_device_{likeness(gl.info(), candidate_.device.info()) != Likeness::different ||
                   claims_gl_context(gl, candidate_.device)} {
  render::enter(gl, "interop");
  gl.throw_reported_errors();  // an earlier error must not count against a route
}

std::shared_ptr<Session> Selection::choose() {
  const std::optional<Route> forced = forced_ ? forced_ : from_environment("BATON_ROUTE", parse_route);
  const Log& log = candidate_.options.log;
  for (const Route route : all_routes) {
    if (forced && route != *forced) continue;
    if (const std::shared_ptr<Session> session = attempt(route)) {
      session->verdicts = verdicts_;
      if (log && !same_device_ && !forced)
        log(LogLevel::warning, verdicts_.front().reason + ", so frames are copied");
      if (log)
        log(LogLevel::info, fmt::format("route {} on {}", route_name(route), candidate_.device.info().name));
      return session;
    }
  }
  if (forced)
    throw Error{ErrorCode::route_unavailable, fmt::format("route {}", route_name(*forced)),
                "cannot work here: " + verdicts_.back().reason, "`baton info` says which routes can"};
  throw Error{ErrorCode::route_unavailable, "interop",
              "no route works, not even copy: " + verdicts_.back().reason,
              "`baton info` has the verdict on each"};
}

std::vector<Verdict> Selection::survey() {
  for (const Route route : all_routes) attempt(route);
  return verdicts_;
}

std::shared_ptr<Session> Selection::attempt(Route route) {
  try {
    auto session = std::make_shared<Session>(Session{.route = route, .driver = open(route)});
    run_known_value_round_trips(candidate_.gl, Interop{session});
    verdicts_.push_back({route, true, "passed the known-value round trip"});
    return session;
  } catch (const Error& error) {
    candidate_.gl.state().reported_errors.clear();
    verdicts_.push_back({route, false, error.what()});
    return nullptr;
  }
}

std::shared_ptr<RouteDriver> Selection::open(Route route) {
  const compute::DeviceInfo& device = candidate_.device.info();
  if (!device.has_images) refuse(device.name, "has no image support");
  if (!same_device_ && route != Route::copy)
    refuse("devices",
           fmt::format("OpenGL runs on {} and OpenCL on {}", candidate_.gl.info().renderer, device.name));
  constexpr std::array openers{open_external_memory, open_gl_sharing, open_mapped, open_copy};
  return openers.at(static_cast<std::size_t>(route))(candidate_);
}

}  // namespace baton::interop
