INLINE float3 exposure_effect(float3 color, const Pixel* pixel, float stops) {
  return color * exp2_of((float3)stops);
}
