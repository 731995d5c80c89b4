#include "support/contexts.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include <baton/core/error.hpp>
#include <baton/render/window.hpp>

namespace baton::test {
namespace {

// Starting the drivers takes most of a second on a GPU, so it is done once.
struct Drivers : testing::Environment {
  void TearDown() override {
    if (gl) gl->make_current();
    routes.clear();
    gl.reset();
  }

  const render::Context& context() {
    if (!gl) gl = new_context();
    gl->make_current();
    return *gl;
  }

  std::optional<render::Context> gl;
  std::map<interop::Route, interop::Interop> routes;
  std::map<interop::Route, std::string> refusals;
};

Drivers& drivers = *static_cast<Drivers*>(testing::AddGlobalTestEnvironment(new Drivers));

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
  return has_display() ? render::Window{{.size = {64, 64}, .visible = false}}.context()
                       : render::Context::headless();
}

GlTest::GlTest() : gl{drivers.context()} {}

void GlTest::TearDown() {
  gl.make_current();
  gl.finish();
}

void RouteTest::SetUp() {
  const interop::Route route = GetParam();
  try {
    if (!drivers.refusals.contains(route)) {
      drivers.routes.try_emplace(route, gl, interop::Options{.route = route}).first->second.provide_storage();
      return;
    }
  } catch (const Error& error) {
    if (error.code() != ErrorCode::route_unavailable) throw;
    drivers.refusals[route] = error.what();
  }
  if (is_required(route)) FAIL() << "BATON_REQUIRE_ROUTES names it, but " << drivers.refusals[route];
  GTEST_SKIP() << drivers.refusals[route];
}

const interop::Interop& RouteTest::interop() {
  return drivers.routes.at(GetParam());
}

std::string route_test_name(const testing::TestParamInfo<interop::Route>& info) {
  std::string name{interop::route_name(info.param)};
  std::ranges::replace(name, '-', '_');
  return name;
}

}  // namespace baton::test
