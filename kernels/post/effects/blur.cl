#include "post/spans.cl"

typedef struct {
  float radius;
} Blur;

// The first element says how many times smaller the blurred picture is, which follows it.
INLINE float3 blur_effect(float3 color, const Pixel* pixel, global const float4* memory, Blur blur) {
  const int factor = memory[0].x;
  const Source blurred = {memory + 1, convert_int2(memory[0].yz), true};
  return color_between(blurred, in_shrunk(pixel->at, factor));
}
