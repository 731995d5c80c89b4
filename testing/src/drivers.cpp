#include <algorithm>
#include <sstream>

#include <baton/core/error.hpp>
#include <baton/render/window.hpp>
#include <baton/testing/drivers.hpp>

namespace baton::test {
namespace {

bool is_required(interop::Route route) {
  const char* names = std::getenv("BATON_REQUIRE_ROUTES");
  std::istringstream list{names ? names : ""};
  bool found = false;
  for (std::string name; std::getline(list >> std::ws, name, ',');)
    found |= interop::parse_route(name) == route;
  return found;
}

}  // namespace

bool has_display() {
  return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY"}, [](const char* name) {
    const char* value = std::getenv(name);
    return value && *value != '\0';
  });
}

render::Context new_context() {
  try {
    if (has_display()) return render::Window{{.size = {64, 64}, .visible = false, .vsync = false}}.context();
  } catch (const Error& error) {
    log_warnings_to_stderr(LogLevel::warning, std::string{"going on with no window: "} + error.what());
  }
  return render::Context::headless();
}

Drivers::~Drivers() {
  try {
    if (gl_) gl_->make_current();
  } catch (const Error& error) {
    log_warnings_to_stderr(LogLevel::warning, error.what());
  }
}

const render::Context& Drivers::gl() {
  if (!gl_) gl_ = new_context();
  gl_->make_current();
  return *gl_;
}

const interop::Interop& Drivers::best() {
  const interop::Interop& interop = best_ ? *best_ : best_.emplace(gl());
  interop.provide_storage();
  return interop;
}

const interop::Interop* Drivers::open(interop::Route route) {
  try {
    if (!refusals_.contains(route)) {
      const interop::Interop& opened =
          routes_.try_emplace(route, gl(), interop::Options{.route = route}).first->second;
      opened.provide_storage();
      return &opened;
    }
  } catch (const Error& error) {
    if (error.code() != ErrorCode::route_unavailable) throw;
    refusals_[route] = error.what();
  }
  if (is_required(route))
    throw Error{ErrorCode::route_unavailable, "BATON_REQUIRE_ROUTES", "names it, but " + refusal(route)};
  return nullptr;
}

void for_each_route(const std::function<void(const render::Context&, const interop::Interop&)>& test) {
  Drivers drivers;
  bool any = false;
  for (const interop::Route route : interop::all_routes) {
    const interop::Interop* opened = drivers.open(route);
    if (!opened) continue;
    any = true;
    test(drivers.gl(), *opened);
    drivers.gl().finish();
  }
  if (!any) throw Error{ErrorCode::route_unavailable, "test", drivers.refusal(interop::Route::copy)};
}

}  // namespace baton::test
