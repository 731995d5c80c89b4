#include <fmt/core.h>

#include <baton/interop/availability.hpp>

namespace baton::interop {

Availability detail::check_availability(const std::function<render::Context()>& borrow,
                                        const Options& options) noexcept {
  try {
    const Interop trial{borrow(), options};
    return {trial.route(), std::nullopt,
            fmt::format("route {} on {}", route_name(trial.route()), trial.context().device().info().name)};
  } catch (const Error& error) {
    return {std::nullopt, error.code(), error.what()};
  } catch (const std::exception& error) {
    return {std::nullopt, ErrorCode::driver_failure, error.what()};
  }
}

}  // namespace baton::interop
