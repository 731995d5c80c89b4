#pragma once

#include <thread>

#include <gmock/gmock.h>

#include <baton/stream/stream.hpp>

#include "support/kept_context.hpp"

namespace baton::test {

/// A render loop's side of a stream whose frames hold their own marker in every word.
class StreamTest : public testing::Test {
 protected:
  static constexpr std::size_t words = 1 << 16;
  static constexpr std::size_t frame_bytes = words * sizeof(std::uint32_t);

  static void paint(void* frame, std::uint32_t marker) {
    std::fill_n(static_cast<std::uint32_t*>(frame), words, marker);
  }

  /// Has a kernel count the words that are not the marker. Nothing waits for it.
  const stream::Frame* consume(stream::Stream& frames) {
    const stream::Frame* frame = frames.latest(queue);
    if (frame)
      queue.run(count_, compute::Range{words}, frame->bytes().as<std::uint32_t>(), frame->marker, torn_);
    return frame;
  }
  /// Consumes until the frame with this marker comes, which is never for long.
  bool reaches(stream::Stream& frames, std::uint32_t marker) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds{30};
    for (; std::chrono::steady_clock::now() < limit;
         std::this_thread::sleep_for(std::chrono::milliseconds{1}))
      if (const stream::Frame* frame = consume(frames); frame && frame->marker == marker) return true;
    return false;
  }
  int torn_words() { return queue.read(torn_).front(); }

  const compute::Context context = kept_context();
  compute::Queue queue{context};

 private:
  compute::Buffer<int> torn_ = compute::Buffer<int>::copy_of(context, std::array{0});
  compute::Kernel count_ = compute::Program::from_source(context, R"(
      kernel void count(global const uint* frame, uint marker, global int* torn) {
        if (frame[get_global_id(0)] != marker) atomic_inc(torn);
      })")
                               .kernel("count");
};

}  // namespace baton::test
