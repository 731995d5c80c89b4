#pragma once

#include <gtest/gtest.h>

#include <baton/interop/interop.hpp>

namespace baton::test {

bool has_display();

/// A hidden window's context if there is a display, and a headless one if not. It is left current.
render::Context new_context();

/// A test with a current GL context, which fails if GL reported any error. Tests in one process share the
/// context.
class GlTest : public testing::Test {
 protected:
  GlTest();
  void TearDown() override;

  const render::Context gl;
};

/// Runs once per route. A route that this machine lacks skips, unless `BATON_REQUIRE_ROUTES` names it.
class RouteTest : public GlTest, public testing::WithParamInterface<interop::Route> {
 protected:
  void SetUp() override;
  static const interop::Interop& interop();
};

std::string route_test_name(const testing::TestParamInfo<interop::Route>& info);

}  // namespace baton::test

#define BATON_ON_EVERY_ROUTE(suite)                                                      \
  INSTANTIATE_TEST_SUITE_P(Routes, suite, testing::ValuesIn(baton::interop::all_routes), \
                           baton::test::route_test_name)
