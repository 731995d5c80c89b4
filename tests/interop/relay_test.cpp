#include "routes/relay.hpp"

#include <future>

#include <baton/compute/queue.hpp>

#include "support/errors.hpp"
#include "support/heap_counter.hpp"
#include "support/host_timeline.hpp"

// The test plays GL's part.
namespace baton::test {
namespace {

using namespace std::chrono_literals;
using compute::EventStatus;
using interop::Relay;
using testing::ElementsAre;

struct Relays : testing::Test {
  /// OpenCL's turn, which stores its own number.
  compute::Event round_trip(int turn) {
    relay->hold_back(queue.native(), turn);
    compute::Event filled = queue.async().fill(value, turn);
    EXPECT_EQ(relay->report_end(queue.native()), turn);
    return filled;
  }

  compute::Context context;
  compute::Queue queue{context};
  compute::Queue onlooker{context};
  compute::Buffer<int> value = compute::Buffer<int>::copy_of(context, std::array{0});
  HostTimeline gl_done;
  HostTimeline cl_done;
  std::unique_ptr<Relay> relay = std::make_unique<Relay>(context, gl_done, cl_done);
};

TEST_F(Relays, StartEachSideOnlyWhenTheOtherHasEnded) {
  const std::array turns{round_trip(1), round_trip(2), round_trip(3)};
  for (int turn = 1; turn <= 3; ++turn) {
    std::this_thread::sleep_for(20ms);
    EXPECT_EQ(cl_done.count(), turn - 1);
    EXPECT_THAT(onlooker.read(value), ElementsAre(turn - 1));
    gl_done.raise_to(turn);
    ASSERT_TRUE(cl_done.reaches(turn));
    EXPECT_EQ(turns.at(turn - 1).status(), EventStatus::complete);
  }
}

TEST_F(Relays, MakeACallerWaitForGlIfItAsks) {
  const std::future waiting = std::async(std::launch::async, [&] { relay->wait_for_gl(2); });
  gl_done.raise_to(1);
  EXPECT_EQ(waiting.wait_for(200ms), std::future_status::timeout);
  gl_done.raise_to(2);
  EXPECT_EQ(waiting.wait_for(60s), std::future_status::ready);
}

TEST_F(Relays, KeepGlWaitingForASlowCommand) {
  compute::UserEvent slow{context};
  gl_done.raise_to(1);
  relay->hold_back(queue.native(), 1);
  queue.async({slow.event()}).fill(value, 7);
  relay->report_end(queue.native());
  std::this_thread::sleep_for(20ms);
  EXPECT_EQ(cl_done.count(), 0);
  slow.complete();
  ASSERT_TRUE(cl_done.reaches(1));
  EXPECT_THAT(onlooker.read(value), ElementsAre(7));
}

TEST_F(Relays, HoldUpOnlyACallerThatIsFarAhead) {
  constexpr int within_reach = Relay::most_steps / 2;
  constexpr int turns = 10 * within_reach;
  for (int turn = 1; turn <= within_reach; ++turn) round_trip(turn);
  const std::future rest = std::async(std::launch::async, [&] {
    for (int turn = within_reach + 1; turn <= turns; ++turn) round_trip(turn);
  });
  EXPECT_EQ(rest.wait_for(200ms), std::future_status::timeout);
  for (int turn = 1; turn <= turns; ++turn) {
    gl_done.raise_to(turn);
    EXPECT_TRUE(cl_done.reaches(turn));
    EXPECT_THAT(onlooker.read(value), ElementsAre(turn));
  }
}

TEST_F(Relays, TakeTheirLastStepsBeforeTheyEnd) {
  round_trip(1);
  round_trip(2);
  const std::jthread gl{[&] {
    std::this_thread::sleep_for(20ms);
    gl_done.raise_to(2);
  }};
  relay.reset();
  EXPECT_EQ(cl_done.count(), 2);
  EXPECT_THAT(queue.read(value), ElementsAre(2));
}

TEST_F(Relays, EndWhenGlIsGoneAndLeaveTheQueueFree) {
  relay = std::make_unique<Relay>(context, gl_done, cl_done, 10ms);
  round_trip(1);
  relay.reset();
  EXPECT_THAT(queue.read(value), ElementsAre(1));
}

TEST_F(Relays, LetBothSidesGoOnAfterAFailureAndThrowItOnce) {
  round_trip(1);
  gl_done.lose_device();
  ASSERT_TRUE(cl_done.reaches(1));
  const auto next_turn = [&] { relay->hold_back(onlooker.native(), 2); };
  EXPECT_TRUE(fails_with(ErrorCode::driver_failure, next_turn, "device is lost"));
  EXPECT_NO_THROW(next_turn());
}

TEST_F(Relays, AllocateNothingInARoundTrip) {
  std::size_t fewest = SIZE_MAX;  // a driver may allocate now and then
  for (int turn = 1; turn <= 10; ++turn) {
    const std::size_t before = heap_allocations();
    relay->hold_back(queue.native(), turn);
    gl_done.raise_to(turn);
    ASSERT_TRUE(cl_done.reaches(relay->report_end(queue.native())));
    fewest = std::min(fewest, heap_allocations() - before);
  }
  if (heap_allocations() == 0) GTEST_SKIP() << "this build does not count allocations";
  EXPECT_EQ(fewest, 0);
}

}  // namespace
}  // namespace baton::test
