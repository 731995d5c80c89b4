#include "layers/layers.hpp"
#include "stream/consumer.hpp"
#include "support/errors.hpp"

// Against the emulation, in which a card is a thread and a bus address is a pointer.
namespace baton::test {
namespace {

using namespace stream;
using testing::Each;

class Bus : public StreamTest {
 protected:
  void SetUp() override { ASSERT_TRUE(layers::amd_bus::is_active()); }
  void TearDown() override { layers::amd_bus::set_aperture(SIZE_MAX); }

  static std::uint32_t* at(std::uint64_t address) {
    return reinterpret_cast<std::uint32_t*>(address);  // NOLINT(performance-no-int-to-ptr): the emulated bus.
  }
  static void signal(const DmaTarget& target) { std::atomic_ref{*at(target.address.marker)} = target.marker; }
  static void deliver(const DmaTarget& target) {
    paint(at(target.address.surface), target.marker);
    signal(target);
  }

  struct alignas(bus_page_bytes) Card {
    std::array<std::uint32_t, 1024> surface{};
    std::array<std::uint32_t, 1024> markers{};
    BusAddress address() const {
      return {reinterpret_cast<std::uint64_t>(surface.data()),
              reinterpret_cast<std::uint64_t>(markers.data())};
    }
  };
};

TEST_F(Bus, HoldsCommandsBackUntilTheCardHasSignalled) {
  const BusBuffer buffer{context, {frame_bytes}};
  const BusBuffer other{context, {16}};
  Residency residency{queue, std::array{&buffer, &other}};
  EXPECT_EQ(residency.event().command_type(), 0x4082);
  const std::vector<BusAddress> addresses = residency.get();
  ASSERT_EQ(addresses.size(), 2);
  EXPECT_NE(addresses[0], addresses[1]);

  const compute::Event waited = buffer.wait_signal(queue, 7);
  auto seen = queue.async().read(buffer.bytes().as<std::uint32_t>());
  EXPECT_EQ(waited.command_type(), 0x4080);
  deliver({addresses[0], 6});
  std::this_thread::sleep_for(std::chrono::milliseconds{20});
  EXPECT_FALSE(seen.is_ready());
  deliver({addresses[0], 7});
  EXPECT_THAT(seen.get(), Each(7));
}

TEST_F(Bus, WritesAnotherDevicesMemoryAndThenItsMarker) {
  const auto card = std::make_unique<Card>();
  RemoteBuffer remote{context, card->address(), sizeof card->surface};
  compute::UserEvent gate{context};
  queue.fill(remote.bytes().as<std::uint32_t>(), 42);
  const compute::Event signalled = remote.write_signal(queue, 3, 8, std::array{gate.event()});
  EXPECT_EQ(signalled.command_type(), 0x4081);
  EXPECT_FALSE(signalled.is_complete());
  gate.complete();
  signalled.wait();
  EXPECT_THAT(card->surface, Each(42));
  EXPECT_EQ(card->markers[2], 3);
  EXPECT_EQ(card->markers[0], 0);
}

TEST_F(Bus, ChecksEachRuleOfTheExtension) {
  using enum ErrorCode;
  const auto card = std::make_unique<Card>();
  const BusAddress good = card->address();
  const BusBuffer buffer{context, {4096}};
  RemoteBuffer remote{context, good, 4096};
  compute::Queue foreign{compute::Context{}};
  EXPECT_TRUE(
      fails_with(invalid_argument, [&] { BusBuffer(context, {.count = 4, .pinned = true}); }, "pinned"));
  EXPECT_TRUE(fails_with(invalid_argument, [&] { buffer.wait_signal(queue, 1); }, "resident"));
  EXPECT_TRUE(fails_with(invalid_argument, [&] { Residency(queue, {}); }));
  EXPECT_TRUE(fails_with(invalid_argument, [&] { Residency(queue, std::array<const BusBuffer*, 1>{}); }));
  EXPECT_TRUE(fails_with(wrong_context, [&] { make_resident(foreign, buffer); }));
  EXPECT_TRUE(fails_with(wrong_context, [&] { remote.write_signal(foreign, 1); }));
  for (const BusAddress bad :
       {BusAddress{0, good.marker}, {good.surface, 0}, {good.surface + 4, good.marker}})
    EXPECT_TRUE(fails_with(invalid_argument, [&] { RemoteBuffer(context, bad, 4); }, "4096"));
  EXPECT_TRUE(fails_with(access_denied, [&] { buffer.bytes().sub_buffer(0, 128); }, "sub-buffers"));
  EXPECT_TRUE(fails_with(access_denied, [&] { remote.bytes().sub_buffer(0, 128); }, "sub-buffers"));
  EXPECT_TRUE(
      fails_with(access_denied, [&] { queue.map(remote.bytes(), compute::MapAccess::write); }, "mapped"));
  EXPECT_TRUE(fails_with(access_denied, [&] { queue.read(remote.bytes()); }, "written"));
  EXPECT_TRUE(fails_with(access_denied, [&] { queue.copy(remote.bytes(), buffer.bytes()); }, "written"));
  for (const std::uint64_t offset : {std::uint64_t{4093}, UINT64_MAX})
    EXPECT_TRUE(fails_with(out_of_range, [&] { remote.write_signal(queue, 1, offset); }));
  remote.write_signal(queue, 5).wait();
  EXPECT_TRUE(fails_with(invalid_argument, [&] { remote.write_signal(queue, 5); }, "increase"));
  layers::amd_bus::set_aperture(100);
  EXPECT_TRUE(fails_with(out_of_memory, [&] { make_resident(queue, buffer); }));
}

TEST_F(Bus, LeavesAStreamThatDoesNotFitToPinnedMemory) {
  layers::amd_bus::set_aperture(2 * frame_bytes);
  EXPECT_EQ(Stream(context, {frame_bytes}).transport(), Transport::pinned);
  EXPECT_TRUE(
      fails_with(ErrorCode::out_of_memory, [&] { Stream(context, {frame_bytes, 4, Transport::bus}); }));
}

TEST_F(Bus, StreamsFromAFastCardWithoutTearing) {
  Stream frames{context, {frame_bytes}};
  std::uint32_t last = 0;
  std::jthread card{[&, producer = frames.producer()](const std::stop_token& stop) {
    for (; !stop.stop_requested(); std::this_thread::yield()) {
      if (const std::optional<DmaTarget> target = producer.lend()) {
        deliver(*target);
        last = target->marker;
      }
    }
  }};
  for (; frames.statistics().consumed < 100; std::this_thread::sleep_for(std::chrono::milliseconds{1}))
    consume(frames);
  card.request_stop();
  card.join();
  ASSERT_TRUE(reaches(frames, last));
  EXPECT_EQ(torn_words(), 0);
  EXPECT_GT(frames.statistics().dropped, 0);
}

// The emulation is strict enough to show it: this is what the test above would see if frames tore.
TEST_F(Bus, ShowsACardThatSignalsBeforeItHasWritten) {
  Stream frames{context, {frame_bytes}};
  signal(frames.producer().lend().value_or(DmaTarget{}));
  ASSERT_TRUE(reaches(frames, 1));
  EXPECT_EQ(torn_words(), words);
}

TEST_F(Bus, NeverHangsOnADeadCard) {
  Stream frames{context, {frame_bytes}};
  const Producer producer = frames.producer();
  std::vector<DmaTarget> lent;
  while (const std::optional<DmaTarget> target = producer.lend()) lent.push_back(*target);
  ASSERT_EQ(lent.size(), 4);
  deliver(lent[1]);
  paint(at(lent[2].address.surface), 999);
  ASSERT_TRUE(reaches(frames, 2));

  producer.recall();
  EXPECT_EQ(consume(frames)->marker, 2);
  deliver(producer.lend().value_or(DmaTarget{}));
  ASSERT_TRUE(reaches(frames, 5));
  EXPECT_EQ(torn_words(), 0);
  EXPECT_TRUE(producer.lend()) << "and this one is still out when the stream goes";
}

}  // namespace
}  // namespace baton::test
