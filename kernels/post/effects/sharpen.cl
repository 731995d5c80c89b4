// An unsharp mask that stays within its neighbours' range, so edges gain no halo.
INLINE float3 sharpen_effect(float3 color, const Pixel* pixel, Source source, float intensity) {
  float3 sum = 0;
  float3 lowest = color;
  float3 highest = color;
#pragma unroll
  for (int side = 0; side < 4; ++side) {
    const int step = side % 2 * 2 - 1;
    const float3 other = color_at(source, pixel->at + (side < 2 ? (int2)(step, 0) : (int2)(0, step)));
    sum += other;
    lowest = AT_MOST(lowest, other);
    highest = AT_LEAST(highest, other);
  }
  return within(color + (4 * color - sum) * intensity, lowest, highest);
}
