INLINE void vignette_effect(Lanes color[3], const Pixel* first, float intensity, float radius, float4 tint) {
  const float2 offset = uv_of(first) - 0.5f;
  const Lanes across = offset.x + LANE_INDICES * first->frame->pixel_size[0];
  const Lanes squared = 2 * (across * across + offset.y * offset.y);  // 1 in the corners
  const Lanes t = within((squared - radius * radius) * RECIPROCAL(1 - radius * radius), 0, 1);
  const Lanes amount = intensity * t * t * (3 - 2 * t);
  FOR_RGB(c) color[c] *= 1 + (LANE(tint, c) - 1) * amount;
}
