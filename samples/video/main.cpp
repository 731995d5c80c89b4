// Video from a producer thread, post-processed. The producer stands in for a camera or a decoder: it runs at
// its own pace, and the renderer takes the newest whole frame and never waits for it.
#include <cstring>
#include <iostream>
#include <latch>
#include <thread>

#include <baton/engine/engine.hpp>
#include <baton/stream/stream.hpp>

#include "sample.hpp"

namespace {

using namespace baton;

constexpr int width = 320;
constexpr int height = 180;
constexpr std::size_t frame_bytes = std::size_t{4} * width * height;

// Colour bars, over a band along which a white square runs.
void draw_test_card(std::span<std::byte> frame, int number) {
  constexpr int band = height / 4;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int bar = 7 - x * 7 / width;
      const bool is_square = (x + width - 4 * number % width) % width < band;
      const auto level = [&](int bit) -> std::uint8_t {
        if (y < band) return is_square ? 255 : 20;
        return (bar & bit) != 0 ? 190 : 0;
      };
      const std::array<std::uint8_t, 4> pixel{level(2), level(4), level(1), 255};
      std::memcpy(&frame[pixel.size() * (y * width + x)], pixel.data(), pixel.size());
    }
  }
}

void produce(const std::stop_token& stop, const stream::Producer& producer, std::latch& has_started) {
  for (int number = 0; !stop.stop_requested(); ++number) {
    if (std::optional<stream::Draft> draft = producer.begin()) {
      draw_test_card(draft->bytes(), number);
      draft->publish();
    }
    if (number == 0) has_started.count_down();
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  }
}

// As the chain's first effect, the video needs no texture and no round trip of its own.
constexpr const char* video_source = R"(
float3 video_effect(float3 color, const Pixel* pixel, global const uchar4* frame, float width, float height) {
  const int2 at = convert_int2(uv_of(pixel) * (float2)(width, height));
  return powr(convert_float3(frame[at.y * (int)width + at.x].xyz) / 255, 2.2f);
})";

void watch(samples::Sample& sample) {
  Engine effects{sample.gl()};
  const compute::Context& context = effects.interop().context();
  const auto shown = std::make_shared<compute::Buffer<std::byte>>(
      compute::Buffer<std::byte>::copy_of(context, std::vector<std::byte>(frame_bytes)));
  effects.post().add_effect(
      {.name = "video",
       .source = video_source,
       .parameters = {{.name = "frame", .kind = ParameterKind::buffer, .element_type = "uchar4"},
                      {"width", ParameterKind::number, width},
                      {"height", ParameterKind::number, height}}});
  effects.post().replace({{"video", {{"frame", shown}}},
                          {"bloom", {{"intensity", 0.25}}},
                          {"chromatic-aberration", {{"intensity", 0.012}}},
                          {"vignette", {{"intensity", 0.9}}},
                          {"grain"}});

  stream::Stream video{context, {.frame_bytes = frame_bytes}};
  effects.add_pass({.run = [&](compute::Queue& queue, const interop::Held&) {
    if (const stream::Frame* frame = video.latest(queue); frame && frame->is_new)
      queue.copy(frame->bytes(), *shown);
  }});
  std::latch has_started{1};
  const std::jthread camera{produce, video.producer(), std::ref(has_started)};
  has_started.wait();

  render::Texture picture{sample.gl(), sample.picture()};
  while (sample.next_frame()) {
    picture.resize(sample.size());
    effects.frame({.dt = samples::Sample::dt, .output = picture});
    sample.show(picture);
  }
  std::cout << "shown " << video.statistics().consumed << " dropped " << video.statistics().dropped << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  return samples::Sample::run(argc, argv, watch);
}
