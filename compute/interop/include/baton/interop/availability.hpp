#pragma once

#include <baton/core/error.hpp>
#include <baton/interop/interop.hpp>

namespace baton::interop {

/// Whether Baton can work with a GL context on this machine.
struct Availability {
  std::optional<Route> route;      ///< The one that an `Interop` or an engine would take, if any.
  std::optional<ErrorCode> error;  ///< Otherwise, what making one would throw.
  std::string reason;              ///< For people: the route and device, or what is missing.

  explicit operator bool() const { return route.has_value(); }
};

namespace detail {
Availability check_availability(const std::function<render::Context()>& borrow,
                                const Options& options) noexcept;
}

/// Asks about the host's current context without throwing, so that a host can turn its effects off instead.
/// It takes as long as making an `Interop`, and leaves nothing behind.
template <class Function>
Availability check_availability(Function (*get_proc_address)(const char*),
                                const Options& options = {}) noexcept {
  return detail::check_availability([=] { return render::Context::borrow(get_proc_address); }, options);
}

}  // namespace baton::interop
