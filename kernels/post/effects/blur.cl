#include "post/spans.cl"

typedef struct {
  float radius;
} Blur;

// The first element says how many times smaller the blurred picture is, which follows it.
INLINE float3 blur_effect(float3 color, const Pixel* pixel, global const float4* memory, Blur blur) {
  return enlarged(pixel, memory + 1, convert_int2(memory[0].yz), memory[0].x).xyz;
}
