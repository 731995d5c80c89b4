#include <fmt/core.h>

#include <baton/core/error.hpp>
#include <baton/interop/route.hpp>

namespace baton::interop {

std::string_view route_name(Route route) {
  constexpr std::array<std::string_view, all_routes.size()> names{"external-memory", "gl-sharing", "mapped",
                                                                  "copy"};
  return names.at(static_cast<std::size_t>(route));
}

Route parse_route(std::string_view name) {
  for (const Route route : all_routes)
    if (route_name(route) == name) return route;
  throw Error{ErrorCode::invalid_argument, "route", fmt::format("'{}' is unknown", name),
              "the routes are external-memory, gl-sharing, mapped and copy"};
}

Sync parse_sync(std::string_view name) {
  if (name == "relay") return Sync::relay;
  if (name == "wait") return Sync::wait;
  if (name == "semaphores") return Sync::semaphores;
  throw Error{ErrorCode::invalid_argument, "sync", fmt::format("'{}' is unknown", name),
              "the choices are relay, wait and semaphores"};
}

}  // namespace baton::interop
