#pragma once

#include <algorithm>

#include <gtest/gtest.h>

#include <baton/testing/drivers.hpp>
#include <baton/testing/pictures.hpp>

// Fixtures for GoogleTest, which the program links itself.
namespace baton::test {
namespace detail {

// Drivers must go before the process begins to exit, which is when GoogleTest tears an environment down.
struct DriversEnvironment : ::testing::Environment {
  void TearDown() override { drivers.reset(); }
  Drivers& get() { return drivers ? *drivers : drivers.emplace(); }
  std::optional<Drivers> drivers;
};

inline auto* const environment =
    static_cast<DriversEnvironment*>(::testing::AddGlobalTestEnvironment(new DriversEnvironment));

}  // namespace detail

/// A test with a current GL context, which fails if GL reported any error. Tests in one process share the
/// context.
class GlTest : public ::testing::Test {
 protected:
  void TearDown() override {
    gl.make_current();
    gl.finish();
  }

  /// The default route, started once for all tests: `Engine engine{best_interop()};`
  static const interop::Interop& best_interop() { return detail::environment->get().best(); }

  const render::Context gl = detail::environment->get().gl();
};

/// Runs once per route. A route that this machine lacks skips, unless `BATON_REQUIRE_ROUTES` names it.
class RouteTest : public GlTest, public ::testing::WithParamInterface<interop::Route> {
 protected:
  void SetUp() override {
    Drivers& drivers = detail::environment->get();
    if (!drivers.open(GetParam())) GTEST_SKIP() << drivers.refusal(GetParam());
  }
  static const interop::Interop& interop() { return detail::environment->get().opened(GetParam()); }
};

/// A route's name as GoogleTest allows it.
inline std::string route_test_name(const ::testing::TestParamInfo<interop::Route>& info) {
  std::string name{interop::route_name(info.param)};
  std::ranges::replace(name, '-', '_');
  return name;
}

/// `EXPECT_TRUE(matches_golden(picture, "golden/sparks.png"));`
inline ::testing::AssertionResult matches_golden(const render::Texture& texture,
                                                 const std::filesystem::path& golden,
                                                 const GoldenOptions& options = {}) {
  const Comparison comparison = compare_with_golden(texture, golden, options);
  return ::testing::AssertionResult{comparison.matches} << comparison.message;
}

}  // namespace baton::test

/// Runs the `TEST_P`s of a suite that derives from `RouteTest`.
#define BATON_ON_EVERY_ROUTE(suite)                                                        \
  INSTANTIATE_TEST_SUITE_P(Routes, suite, ::testing::ValuesIn(baton::interop::all_routes), \
                           baton::test::route_test_name)
