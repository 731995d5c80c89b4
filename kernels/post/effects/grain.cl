INLINE float3 grain_effect(float3 color, const Pixel* pixel, float intensity, float size) {
  const float pixels = scaled_length(pixel, size);
  const int2 cell = convert_int2((convert_float2(pixel->at) + 0.5f) * (1 / AT_LEAST(pixels, 1.0f)));
  // Film shows less grain in its highlights.
  const float response = 1 - 0.75f * saturated(luminance(color));
  return color * (1 + intensity * response * noise_at(pixel, cell, 0));
}
