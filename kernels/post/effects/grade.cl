#define MIDDLE_GREY 0.18f

// Gains that leave the luminance of grey as it is.
INLINE float3 white_balance(float temperature, float tint) {
  const float3 gains = (float3)(exp2_of(temperature / 2), exp2_of(-tint / 2), exp2_of(-temperature / 2));
  return gains * RECIPROCAL(luminance(gains));
}

INLINE void grade_effect(Lanes color[3], const Pixel* first, float temperature, float tint, float contrast,
                         float saturation, float3 lift, float3 gamma, float3 gain) {
  const float3 balance = white_balance(temperature, tint);
  FOR_RGB(c) {
    const Lanes x = color[c] * LANE(balance, c);
    color[c] = x > 0 ? MIDDLE_GREY * power_lanes(x * (1 / MIDDLE_GREY), contrast) : x;
  }
  const Lanes grey = luminance_lanes(color);
  FOR_RGB(c) {
    Lanes x = grey + (color[c] - grey) * saturation;
    x = LANE(gain, c) * (x + LANE(lift, c) * (1 - AT_MOST(x, (Lanes)1)));
    color[c] = x > 0 ? power_lanes(x, RECIPROCAL(LANE(gamma, c))) : 0.0f;
  }
}
