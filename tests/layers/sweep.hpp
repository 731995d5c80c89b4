#pragma once

#include <baton/core/error.hpp>

#include "layers/layers.hpp"
#include "support/contexts.hpp"

namespace baton::test {

struct Sweep {
  std::size_t errors = 0;
  std::size_t fallbacks = 0;  ///< Runs that came to the right result though a call failed.
};

/// Runs `scenario` with its first driver call failing, then its second, and so on to its last. Each run must
/// throw an `Error` or return true, and leave no handle behind.
template <class Scenario>
Sweep fail_each_call(Scenario scenario) {
  namespace faults = layers::faults;
  EXPECT_TRUE(scenario()) << "with no failure";
  EXPECT_TRUE(faults::is_active());
  const long handles = faults::live_handles();
  Sweep sweep;
  for (std::size_t n = 1; !testing::Test::HasFailure(); ++n) {
    faults::fail_call(n);
    bool is_right = true;
    try {
      is_right = scenario();
      ++sweep.fallbacks;
    } catch (const Error& error) {
      EXPECT_TRUE(faults::failed_call()) << error.what();
      ++sweep.errors;
    }
    const char* call = faults::failed_call();
    faults::fail_call(0);
    if (!call) break;
    // With a failed release, the layer below rightly complains of what follows.
    const std::vector<std::string> violations = layers::gl_sharing::take_violations();
    EXPECT_TRUE(violations.empty() || std::string_view{call} == "clEnqueueReleaseGLObjects")
        << violations.front() << " after call " << n << ", " << call;
    EXPECT_TRUE(is_right) << "wrong values and no error after call " << n << ", " << call;
    EXPECT_EQ(faults::live_handles(), handles) << "after call " << n << ", " << call;
  }
  testing::Test::RecordProperty("calls", static_cast<int>(sweep.errors + sweep.fallbacks));
  return sweep;
}

}  // namespace baton::test
