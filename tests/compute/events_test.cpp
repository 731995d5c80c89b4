#include <atomic>

#include "fixture.hpp"
#include "intercept.hpp"
#include "support/heap_counter.hpp"

namespace baton::test {
namespace {

struct Events : ComputeTest {
  Buffer<int> value = Buffer<int>::copy_of(context, std::array{0});

  Kernel append_digit() const {
    return kernel("kernel void k(global int* x, int digit) { *x = *x * 10 + digit; }");
  }
};

TEST_F(Events, OrderAnOutOfOrderQueue) {
  if (!context.device().info().has_out_of_order_queues) GTEST_SKIP() << "the device has only in-order queues";
  Queue unordered{context, {.out_of_order = true}};
  const Kernel append = append_digit();
  UserEvent gate{context};
  const Event first = unordered.async({gate.event()}).run(append, Range{1}, value, 1);
  // An empty launch and a marker pass on what they wait for, and empty events are left out.
  const Event idle = unordered.async({first, Event{}}).run(append, Range{0}, value, 9);
  const Event marked = unordered.async(std::vector<Event>(20, idle)).marker();
  unordered.async({marked}).run(append, Range{1}, value, 2);
  unordered.barrier();
  const Event third = unordered.async().run(append, Range{1}, value, 3);
  auto result = unordered.async({third}).read(value);
  EXPECT_FALSE(result.is_ready());
  EXPECT_THAT(first.status(), testing::AnyOf(EventStatus::queued, EventStatus::submitted));
  gate.complete();
  EXPECT_THAT(result.get(), ElementsAre(123));
  EXPECT_EQ(first.command_type(), CL_COMMAND_NDRANGE_KERNEL);
  EXPECT_FAILS(invalid_argument, gate.fail(), "already");
}

TEST_F(Events, PolledWithNoPauseDoNotFloodTheDriverWithFlushes) {
  using Clock = std::chrono::steady_clock;
  using namespace std::chrono_literals;
  UserEvent gate{context};
  const Event filled = queue.async({gate.event()}).fill(value, 1);
  const Intercept<clFlush> flushes;
  const Clock::time_point start = Clock::now();
  for (int round = 0; round < 500; ++round) {
    for (int poll = 0; poll < 20; ++poll) EXPECT_FALSE(filled.is_complete());
    queue.flush();
  }
  EXPECT_GE(flushes.calls(), 500) << "one that was asked for is never left out";
  EXPECT_LT(flushes.calls(), 100 + (Clock::now() - start) / 10us);
  gate.complete();
  while (!filled.is_complete()) queue.flush();
  EXPECT_THAT(queue.read(value), ElementsAre(1));
}

TEST_F(Events, JoinTwoQueuesAndCallBack) {
  const Kernel append = append_digit();
  Queue other{context};
  UserEvent gate{context};
  queue.async({gate.event()}).barrier();
  const Event first = queue.async().run(append, Range{1}, value, 4);
  const Event second = other.async({first}).run(append, Range{1}, value, 5);
  std::atomic<int> calls = 0;
  const auto count = [&](EventStatus status) { calls += status == EventStatus::complete ? 1 : 100; };
  second.on_complete(count);
  gate.event().on_complete(count);
  EXPECT_EQ(calls, 0);
  gate.complete();
  EXPECT_TRUE(eventually([&] { return calls == 2; }));
  wait_for_all(std::array{first, second, Event{}});
  second.on_complete(count);
  EXPECT_EQ(calls, 3);
  EXPECT_THAT(other.read(value), ElementsAre(45));

  const UserEvent foreign{uncached_context()};
  EXPECT_FAILS(wrong_context, queue.async({foreign.event()}).marker());
}

TEST_F(Events, FailWithTheUserEventThatWasAbandoned) {
  const Kernel append = append_digit();
  Event cancelled;
  std::atomic<EventStatus> reported = EventStatus::queued;
  {
    const UserEvent gate{context};
    cancelled = queue.async({gate.event()}).run(append, Range{1}, value, 7);
    cancelled.on_complete([&](EventStatus status) { reported = status; });
  }
  EXPECT_FAILS(driver_failure, cancelled.wait());
  EXPECT_EQ(cancelled.status(), EventStatus::failed);
  EXPECT_FAILS(driver_failure, queue.async({cancelled}).marker());
  // PoCL never calls back about a cancelled command.
  if (!is_pocl(context.device().platform())) {
    eventually([&] { return reported != EventStatus::queued; });
    EXPECT_EQ(reported, EventStatus::failed);
  }
  EXPECT_THAT(Queue{context}.read(value), ElementsAre(0));
}

TEST_F(Events, TimeTheirCommands) {
  Queue timed{context, {.profiling = true}};
  const Buffer<int> large{context, {.count = 1 << 22}};
  const auto start = std::chrono::steady_clock::now();
  const EventTimes times = timed.async().fill(large, 1).times();
  EXPECT_LT(times.duration(), std::chrono::steady_clock::now() - start);
  EXPECT_GT(times.duration().count(), 0);
  EXPECT_TRUE(times.queued <= times.submitted && times.submitted <= times.started);
  EXPECT_FAILS(unsupported, queue.async().fill(value, 1).times(), "profiling");
}

TEST_F(Events, KeepHostMemoryUntilItsTransferIsDone) {
  UserEvent gate{context};
  auto written = queue.async({gate.event()}).write(value, std::vector{77});
  std::array<int, 1> borrowed{};
  std::jthread opener;
  {
    const auto read = queue.async().read(value, std::span<int>{borrowed});
    opener = std::jthread{[&] {
      std::this_thread::sleep_for(std::chrono::milliseconds{20});
      gate.complete();
    }};
  }
  EXPECT_EQ(borrowed[0], 77);
  EXPECT_THAT(written.get(), ElementsAre(77));
}

TEST_F(Events, AreNotMadeUnlessWantedAndNothingIsAllocated) {
  const Kernel append = append_digit();
  const Buffer<int> spare{context, {.count = 2}};
  std::vector<int> storage(1);
  const auto frame = [&] {
    queue.fill(value, 1);
    queue.run(append, Range{1}, value, 2);
    const Event ran = queue.async({queue.marker()}).run(append, Range{1}, value, 3);
    queue.copy(value, spare.slice(1));
    storage = queue.async({ran}).read(spare.slice(1), std::move(storage)).get();
    queue.map(spare)[0] = 1;
  };
  frame();
  int events = 0;
  const Intercept<clEnqueueNDRangeKernel> launches{[&](auto real, auto... arguments) {
    events += std::get<8>(std::tuple{arguments...}) ? 1 : 0;
    return real(arguments...);
  }};
  const std::size_t before = heap_allocations();
  frame();
  EXPECT_EQ(heap_allocations(), before);
  EXPECT_EQ(launches.calls(), 2);
  EXPECT_EQ(events, 1);
  EXPECT_THAT(storage, ElementsAre(123));
}

}  // namespace
}  // namespace baton::test
