typedef struct {
  float intensity, scatter, threshold, knee, limit;
} Bloom;

// The part of a pixel's light that scatters. It levels off at `limit`, which damps fireflies.
INLINE float3 bloom_light(float3 color, Bloom bloom) {
  color = finite_or_black(color);
  color = AT_LEAST(color, 0.0f);
  const float peak = largest(color);
  const float knee = bloom.threshold * bloom.knee + 1e-12f;
  const float soft = saturated((peak - bloom.threshold + knee) * (0.5f / knee));
  const float over = AT_LEAST(peak - bloom.threshold, knee * soft * soft);
  return color * (over / (peak + 1e-12f) * (bloom.limit / (bloom.limit + over)));
}

// A pixel gives up what it scatters, so the picture's energy stays the same.
INLINE float3 bloom_effect(float3 color, const Pixel* pixel, global const float4* pyramid, Bloom bloom) {
  const Source glow = {pyramid, (pixel->size + 1) >> 1, false};
  return color + bloom.intensity * (color_between(glow, in_shrunk(pixel->at, 2)) - bloom_light(color, bloom));
}
