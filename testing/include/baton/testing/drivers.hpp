#pragma once

#include <map>

#include <baton/interop/interop.hpp>

// Helpers for tests, with any framework. The namespace is not `testing`, which would hide GoogleTest's.
namespace baton::test {

/// Whether the environment names an X or Wayland display.
bool has_display();

/// A hidden window's context if there is a display, and a headless one if not. It is left current.
render::Context new_context();

/// A GL context and its routes, each started on first use and then kept: that takes most of a second on a
/// GPU.
class Drivers {
 public:
  Drivers() = default;
  Drivers(const Drivers&) = delete;
  Drivers& operator=(const Drivers&) = delete;
  ~Drivers();

  /// Makes the context current.
  const render::Context& gl();
  /// Makes the route the one that shared objects take their storage from. Null if this machine lacks it,
  /// unless `BATON_REQUIRE_ROUTES` names it in its list: then it throws `route_unavailable`.
  const interop::Interop* open(interop::Route route);
  /// The route that a program gets by default. Like `open`, it provides the storage from now on.
  const interop::Interop& best();
  /// A route that `open` has given.
  const interop::Interop& opened(interop::Route route) const { return routes_.at(route); }
  /// Why `open` gave null.
  const std::string& refusal(interop::Route route) const { return refusals_.at(route); }

 private:
  std::optional<render::Context> gl_;
  std::optional<interop::Interop> best_;
  std::map<interop::Route, interop::Interop> routes_;
  std::map<interop::Route, std::string> refusals_;
};

/// Runs `test` on each route that this machine has. Throws if there is none, and what GL reported after each.
void for_each_route(const std::function<void(const render::Context&, const interop::Interop&)>& test);

}  // namespace baton::test
