#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace baton::interop {

/// How objects pass between GL and OpenCL. A program's code is the same on all of them.
enum class Route {
  external_memory,  ///< Vulkan allocates; both APIs import the memory.
  gl_sharing,       ///< `cl_khr_gl_sharing`.
  mapped,           ///< OpenCL works in a persistently mapped GL buffer.
  copy,             ///< Through pinned host memory.
};

/// Fastest first.
inline constexpr std::array all_routes{Route::external_memory, Route::gl_sharing, Route::mapped, Route::copy};

/// "external-memory", "gl-sharing", "mapped" or "copy".
std::string_view route_name(Route route);
/// Throws `invalid_argument` for any other name.
Route parse_route(std::string_view name);

/// How `external-memory` passes the turn on NVIDIA. Other drivers always use `semaphores`.
enum class Sync {
  relay,       ///< The caller waits for neither side, but the driver keeps a core busy.
  wait,        ///< An acquire waits for GL's work so far.
  semaphores,  ///< OpenCL's own calls, which cost neither. NVIDIA's driver leaks in each.
};

/// Throws `invalid_argument` unless the name is "relay", "wait" or "semaphores".
Sync parse_sync(std::string_view name);

/// The outcome of trying a route on this machine.
struct Verdict {
  Route route;
  bool works = false;
  std::string reason;
};

}  // namespace baton::interop
