#define MIDDLE_GREY 0.18f

// Gains that leave the luminance of grey as it is.
INLINE float3 white_balance(float temperature, float tint) {
  const float3 gains = exp2_of((float3)(temperature, -tint, -temperature) * 0.5f);
  return gains / luminance(gains);
}

INLINE float3 grade_effect(float3 color, const Pixel* pixel, float temperature, float tint, float contrast,
                           float saturation, float3 lift, float3 gamma, float3 gain) {
  color *= white_balance(temperature, tint);
  color = color > 0 ? MIDDLE_GREY * power(color * (1 / MIDDLE_GREY), contrast) : color;
  color = blend(luminance(color), color, saturation);
  color = gain * (color + lift * (1 - AT_MOST(color, 1.0f)));
  return color > 0 ? power(color, 1 / gamma) : 0;
}
