#include <sched.h>

#include "compute/intercept.hpp"
#include "opengl.hpp"
#include "support/contexts.hpp"
#include "support/errors.hpp"
#include "support/scoped_variable.hpp"

namespace baton::test {
namespace {

using interop::Interop;
using interop::Route;
using interop::Sync;

using SyncChoice = GlTest;

TEST_F(SyncChoice, NamesTheChoicesForAMisspeltOne) {
  const ScopedVariable misspelt{"BATON_SYNC", "semaphore"};
  EXPECT_TRUE(
      fails_with(ErrorCode::invalid_argument, [&] { Interop{gl}; }, "BATON_SYNC", "'semaphore'", "relay"));
  EXPECT_NO_THROW(Interop(gl, {.sync = Sync::wait}));
}

class SyncOnNvidia : public GlTest {
 protected:
  static constexpr int trips = 100;

  void SetUp() override {
    if (!gl.info().vendor.starts_with("NVIDIA")) GTEST_SKIP() << "only NVIDIA's driver has a choice";
  }

  /// Checks what GL sees after each round trip. A relay holds the queue back with one user event in each.
  int user_events_of_trips(std::optional<Sync> sync) {
    const Interop interop{gl, {.route = Route::external_memory, .sync = sync}};
    const render::Buffer<int> buffer{gl, {.count = 1, .shared = true}};
    const auto shared = interop.bind(buffer);
    compute::Queue queue{interop.context()};
    const Intercept<clCreateUserEvent> user_events;
    for (int trip = 1; trip <= trips; ++trip) {
      queue.fill(interop.acquire(queue, shared)[shared], trip);
      EXPECT_EQ(buffer.read().front(), trip);
    }
    return user_events.calls();
  }
};

TEST_F(SyncOnNvidia, FollowsTheOptionAndThenTheEnvironment) {
  const ScopedVariable chosen{"BATON_SYNC", "wait"};
  EXPECT_EQ(user_events_of_trips(std::nullopt), 0);
  EXPECT_EQ(user_events_of_trips(Sync::relay), trips);
}

TEST_F(SyncOnNvidia, TakesTheRelayOnlyWithCoresToSpare) {
  const ScopedVariable unchosen{"BATON_SYNC", ""};
  cpu_set_t all{};
  sched_getaffinity(0, sizeof all, &all);
  EXPECT_EQ(user_events_of_trips(std::nullopt), CPU_COUNT(&all) < 4 ? 0 : trips);
  cpu_set_t one{};
  CPU_SET(sched_getcpu(), &one);
  sched_setaffinity(0, sizeof one, &one);
  EXPECT_EQ(user_events_of_trips(std::nullopt), 0);
  sched_setaffinity(0, sizeof all, &all);
}

TEST_F(SyncOnNvidia, NeverFallsBackOnTheSemaphoresThatLeak) {
  const ScopedVariable unchosen{"BATON_SYNC", ""};
  gl.state().gl.NV_timeline_semaphore = 0;
  EXPECT_TRUE(fails_with(
      ErrorCode::route_unavailable, [&] { user_events_of_trips(std::nullopt); }, "GL_NV_timeline_semaphore"));
  EXPECT_EQ(user_events_of_trips(Sync::semaphores), 0);
  gl.state().gl.NV_timeline_semaphore = 1;
}

}  // namespace
}  // namespace baton::test
