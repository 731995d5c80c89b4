// A Julia set, painted by a kernel straight into a texture that GL owns.
#include <baton/interop/interop.hpp>

#include "sample.hpp"

namespace {

constexpr const char* julia_source = R"(
kernel void julia(write_only image2d_t picture, float2 c) {
  const int2 at = (int2)(get_global_id(0), get_global_id(1));
  const float2 size = convert_float2(get_image_dim(picture));
  float2 z = (convert_float2(at) + 0.5f - size / 2) * 2.4f / size.y;
  int steps = 0;
  for (; steps < 100 && dot(z, z) < 256; ++steps) z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;

  // The fraction of a step hides the bands between whole ones.
  const float escape = steps - log2(log2(dot(z, z)) / 8);
  const float3 hue = 0.55f + 0.45f * cos(0.13f * escape + (float3)(2.6f, 3.4f, 4.2f));
  write_imagef(picture, at, (float4)(steps == 100 ? (float3)(0) : hue, 1));
})";

void paint(samples::Sample& sample) {
  using namespace baton;
  const interop::Interop interop{sample.gl()};
  compute::Queue queue{interop.context()};
  const compute::Kernel julia =
      compute::Program::from_source(interop.context(), julia_source).kernel("julia");

  render::Texture picture{sample.gl(), sample.picture()};
  const interop::SharedImage shared = interop.bind(picture, Access::write_only);

  while (sample.next_frame()) {
    picture.resize(sample.size());  // the binding follows
    const float turn = sample.time() / 2;
    const glm::vec2 c = glm::vec2{-0.123, 0.745} + 0.11f * glm::vec2{std::sin(turn), 1 - std::cos(turn)};
    {
      const interop::Held held = interop.acquire(queue, shared);
      queue.run(julia, compute::Range{sample.size().x, sample.size().y}, held[shared], c);
    }
    sample.show(picture);
  }
}

}  // namespace

int main(int argc, char** argv) {
  return samples::Sample::run(argc, argv, paint);
}
