INLINE float3 vignette_effect(float3 color, const Pixel* pixel, float intensity, float radius, float4 tint) {
  const float2 offset = uv_of(pixel) - 0.5f;
  const float squared = 2 * (offset.x * offset.x + offset.y * offset.y);  // 1 in the corners
  const float t = saturated((squared - radius * radius) * (1 / (1 - radius * radius)));
  return color * blend(1, tint.xyz, intensity * t * t * (3 - 2 * t));
}
