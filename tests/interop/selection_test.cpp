#include <baton/interop/device_match.hpp>

#include "compute/intercept.hpp"
#include "opengl.hpp"
#include "support/contexts.hpp"
#include "support/errors.hpp"
#include "support/scoped_variable.hpp"

namespace baton::test {
namespace {

using namespace interop;
using compute::DeviceKind;
using RouteChoice = GlTest;

TEST_F(RouteChoice, TakesTheFastestThatWorksAndExplainsTheOthers) {
  const ScopedVariable unforced{"BATON_ROUTE", ""};
  const std::vector<Verdict> survey = survey_routes(gl);
  const auto fastest = std::ranges::find(survey, true, &Verdict::works);
  ASSERT_NE(fastest, survey.end());
  const Interop chosen{gl};
  EXPECT_EQ(chosen.route(), fastest->route);
  ASSERT_EQ(chosen.verdicts().size(), fastest - survey.begin() + 1);
  for (const Verdict& verdict : chosen.verdicts()) {
    EXPECT_EQ(verdict.works, verdict.route == chosen.route());
    EXPECT_NE(verdict.reason, "");
  }
}

TEST_F(RouteChoice, PassesOverARouteThatGivesWrongValuesWithNoError) {
  const ScopedVariable unforced{"BATON_ROUTE", ""};
  const Route best = Interop{gl}.route();
  if (best == Route::copy) GTEST_SKIP() << "there is no other route to take";
  int launches = 0;
  const Intercept<clEnqueueNDRangeKernel> first_is_lost{
      [&](auto real, auto... arguments) { return launches++ == 0 ? CL_SUCCESS : real(arguments...); }};
  const Interop chosen{gl};
  EXPECT_NE(chosen.route(), best);
  EXPECT_THAT(std::ranges::find(chosen.verdicts(), best, &Verdict::route)->reason,
              testing::HasSubstr("wrong values"));
}

TEST_F(RouteChoice, NeverFallsBackFromAForcedRoute) {
  const std::vector<Verdict> survey = survey_routes(gl);
  const auto absent = std::ranges::find(survey, false, &Verdict::works);
  if (absent == survey.end()) GTEST_SKIP() << "every route works here";
  const std::string name{route_name(absent->route)};
  EXPECT_TRUE(fails_with(
      ErrorCode::route_unavailable, [&] { Interop(gl, {.route = absent->route}); }, name, absent->reason));
  const ScopedVariable forced{"BATON_ROUTE", name};
  EXPECT_TRUE(fails_with(ErrorCode::route_unavailable, [&] { Interop{gl}; }, name));
}

TEST_F(RouteChoice, ObeysTheEnvironment) {
  const ScopedVariable forced{"BATON_ROUTE", "copy"};
  EXPECT_EQ(Interop{gl}.route(), Route::copy);
  const ScopedVariable misspelt{"BATON_ROUTE", "coppy"};
  EXPECT_TRUE(
      fails_with(ErrorCode::invalid_argument, [&] { Interop{gl}; }, "BATON_ROUTE", "coppy", "gl-sharing"));
}

TEST_F(RouteChoice, CopiesWhenToldToUseAnotherDeviceAndNamesBoth) {
  const ScopedVariable unforced{"BATON_ROUTE", ""};
  const compute::Device device = device_for(gl);
  const render::Context elsewhere = new_context();
  elsewhere.state().info = {.vendor = "Other", .renderer = "Other Card", .device_uuid = {{1}}};
  std::string warning;
  const Interop chosen{elsewhere, {.device = device, .log = [&](LogLevel level, std::string_view text) {
                                     if (level == LogLevel::warning) warning = text;
                                   }}};
  EXPECT_EQ(chosen.route(), Route::copy);
  EXPECT_THAT(warning,
              testing::AllOf(testing::HasSubstr("Other Card"), testing::HasSubstr(device.info().name)));
}

TEST(DeviceMatch, TellsTwoCardsOfOneMakeApartByUuid) {
  const render::ContextInfo gl{.vendor = "NVIDIA Corporation", .device_uuid = {{1}}};
  EXPECT_EQ(likeness(gl, {.vendor = "NVIDIA Corporation", .uuid = {{1}}, .kind = DeviceKind::gpu}),
            Likeness::same);
  EXPECT_EQ(likeness(gl, {.vendor = "NVIDIA Corporation", .uuid = {{2}}, .kind = DeviceKind::gpu}),
            Likeness::different);
}

TEST(DeviceMatch, TakesGlsCardWhereverItIsListed) {
  const render::ContextInfo gl{.vendor = "NVIDIA Corporation", .device_uuid = {{1}}};
  const compute::DeviceInfo other{.vendor = "Intel", .kind = DeviceKind::gpu};
  const compute::DeviceInfo same_maker{.vendor = "NVIDIA", .kind = DeviceKind::gpu};
  const compute::DeviceInfo same{.vendor = "NVIDIA", .uuid = {{1}}, .kind = DeviceKind::gpu};
  const auto none = [](std::size_t) { return false; };
  EXPECT_EQ(best_match(gl, std::array{other, same_maker, same}, none), 2);
  EXPECT_EQ(best_match(gl, std::array{other, same_maker}, none), 1);
  EXPECT_EQ(best_match(gl, std::array{same_maker, same_maker}, [](std::size_t i) { return i == 1; }), 1);
  EXPECT_EQ(best_match(gl, std::array{other}, none), std::nullopt);
}

TEST(DeviceMatch, FallsBackOnTheMaker) {
  const render::ContextInfo gl{.vendor = "X.Org", .renderer = "Radeon RX 6800 (radeonsi)"};
  EXPECT_EQ(likeness(gl, {.vendor = "Advanced Micro Devices, Inc.", .kind = DeviceKind::gpu}),
            Likeness::same_vendor);
  EXPECT_EQ(likeness(gl, {.vendor = "Intel(R) Corporation", .kind = DeviceKind::gpu}), Likeness::different);
  EXPECT_EQ(likeness(gl, {.vendor = "AuthenticAMD", .kind = DeviceKind::cpu}), Likeness::different);
}

TEST(DeviceMatch, PairsSoftwareGlWithTheCpu) {
  const render::ContextInfo gl{.renderer = "llvmpipe", .device_uuid = {{1}}, .is_software = true};
  EXPECT_EQ(likeness(gl, {.uuid = {{2}}, .kind = DeviceKind::cpu}), Likeness::same);
  EXPECT_EQ(likeness(gl, {.kind = DeviceKind::gpu}), Likeness::different);
}

}  // namespace
}  // namespace baton::test
