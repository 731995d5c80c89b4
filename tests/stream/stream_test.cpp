#include "stream/consumer.hpp"
#include "support/errors.hpp"

namespace baton::test {
namespace {

using namespace stream;

class Streams : public StreamTest {
 protected:
  static bool offer(const Producer& producer, std::uint32_t marker) {
    std::optional<Draft> draft = producer.begin();
    if (!draft) return false;
    paint(draft->bytes().data(), marker);
    draft->publish(marker);
    return true;
  }
};

TEST_F(Streams, TakeTheBusWhereThereIsOne) {
  const bool is_emulated = std::getenv("OPENCL_LAYERS") != nullptr;
  ASSERT_TRUE(!is_emulated || has_bus_addressing(context.device())) << "the layer did not load";
  const Stream frames{context, {frame_bytes}};
  EXPECT_EQ(frames.transport() == Transport::bus, has_bus_addressing(context.device()));
  if (frames.transport() == Transport::bus) return;
  EXPECT_TRUE(fails_with(ErrorCode::unsupported, [&] { frames.producer().lend(); }, "pinned"));
  EXPECT_TRUE(
      fails_with(ErrorCode::unsupported, [&] { Stream(context, {4, 3, Transport::bus}); }, "cl_amd_bus"));
}

TEST_F(Streams, RepeatTheLastFrameOfASlowProducerAndDropNone) {
  Stream frames{context, {frame_bytes}};
  EXPECT_EQ(consume(frames), nullptr);
  for (std::uint32_t marker = 10; marker <= 100; marker += 10) {
    ASSERT_TRUE(offer(frames.producer(), marker));
    ASSERT_TRUE(reaches(frames, marker));
    EXPECT_FALSE(consume(frames)->is_new);
    queue.finish();
  }
  EXPECT_EQ(torn_words(), 0);
  EXPECT_EQ(frames.statistics().consumed, 10);
  EXPECT_EQ(frames.statistics().dropped, 0);
}

TEST_F(Streams, GiveTheNewestOfABurstAndCountTheRest) {
  Stream frames{context, {frame_bytes}};
  for (std::uint32_t marker = 1; marker <= 20; ++marker) ASSERT_TRUE(offer(frames.producer(), marker));
  ASSERT_TRUE(reaches(frames, 20));
  EXPECT_LE(frames.statistics().consumed, 4);
  EXPECT_EQ(frames.statistics().consumed + frames.statistics().dropped, 20);
  EXPECT_EQ(torn_words(), 0);
}

TEST_F(Streams, NeverTearUnderAFastProducer) {
  for (const unsigned slots : {3, 4, 8}) {
    Stream frames{context, {frame_bytes, slots}};
    std::uint32_t offered = 0;
    std::jthread capture{[&, producer = frames.producer()](const std::stop_token& stop) {
      while (!stop.stop_requested()) offer(producer, ++offered);
      while (!offer(producer, ++offered)) std::this_thread::yield();
    }};
    for (std::uint32_t last = 0; frames.statistics().consumed < 100;
         std::this_thread::sleep_for(std::chrono::microseconds{200})) {
      const Frame* frame = consume(frames);
      if (!frame) continue;
      ASSERT_TRUE(frame->is_new ? frame->marker > last : frame->marker == last);
      last = frame->marker;
    }
    capture.request_stop();
    capture.join();
    ASSERT_TRUE(reaches(frames, offered));
    EXPECT_EQ(frames.statistics().consumed + frames.statistics().dropped, offered);
    EXPECT_EQ(torn_words(), 0);
  }
}

TEST_F(Streams, KeepAFrameUntilItsKernelsHaveRunAndNeverWaitForThem) {
  Stream frames{context, {frame_bytes, 3}};
  compute::UserEvent gate{context};
  queue.async({gate.event()}).barrier();
  for (const std::uint32_t marker : {1, 2, 3}) {
    ASSERT_TRUE(offer(frames.producer(), marker));
    ASSERT_TRUE(reaches(frames, marker));
  }
  EXPECT_FALSE(offer(frames.producer(), 4)) << "every slot has a kernel waiting to read it";
  EXPECT_EQ(frames.statistics().dropped, 1);
  gate.complete();
  EXPECT_EQ(torn_words(), 0);
  EXPECT_TRUE(offer(frames.producer(), 5));
}

TEST_F(Streams, OutliveAProducerThatDiesHalfWayThroughAFrame) {
  std::optional<Stream> frames{std::in_place, context, StreamDescriptor{frame_bytes}};
  const Producer producer = frames->producer();
  ASSERT_TRUE(offer(producer, 1));
  std::optional<Draft> stuck = producer.begin();
  if (!stuck) FAIL();
  std::ranges::fill(stuck->bytes().first(100), std::byte{9});
  ASSERT_TRUE(reaches(*frames, 1));
  for (int frame = 0; frame < 10; ++frame) EXPECT_EQ(consume(*frames)->marker, 1);
  frames.reset();
  EXPECT_EQ(torn_words(), 0);
  EXPECT_TRUE(producer.is_closed());
  EXPECT_FALSE(producer.begin());
  stuck->publish();
}

TEST_F(Streams, RefuseBadInputAndLoseNothing) {
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, [&] { Stream(context, {0}); }));
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, [&] { Stream(context, {4, 2}); }, "slots"));
  Stream frames{context, {frame_bytes}};
  compute::Queue foreign{compute::Context{}};
  EXPECT_TRUE(fails_with(ErrorCode::wrong_context, [&] { frames.latest(foreign); }));
  ASSERT_TRUE(offer(frames.producer(), 5));
  std::optional<Draft> draft = frames.producer().begin();
  if (!draft) FAIL();
  paint(draft->bytes().data(), 6);
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, [&] { draft->publish(5); }, "increase"));
  draft->publish();
  EXPECT_TRUE(fails_with(ErrorCode::invalid_argument, [&] { draft->publish(); }, "already"));
  ASSERT_TRUE(reaches(frames, 6));
  EXPECT_EQ(torn_words(), 0);
}

}  // namespace
}  // namespace baton::test
