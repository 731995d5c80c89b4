// Colour arithmetic, for spans and then for single pixels.
#include "post/lanes.cl"

#define LARGEST_HALF 65504.0f
#define LUMINANCE(red, green, blue) (0.2126f * (red) + 0.7152f * (green) + 0.0722f * (blue))

// For x > 0, to a few parts in a million.
INLINE Lanes power_lanes(Lanes x, float exponent) {
  return exp2_lanes(log2_lanes(x) * exponent);
}

INLINE Lanes within(Lanes x, Lanes lowest, Lanes highest) {
  x = AT_LEAST(x, lowest);
  return AT_MOST(x, highest);
}

INLINE Lanes largest(const Lanes color[3]) {
  const Lanes most = AT_LEAST(color[0], color[1]);
  return AT_LEAST(most, color[2]);
}

INLINE Lanes smallest(const Lanes color[3]) {
  const Lanes least = AT_MOST(color[0], color[1]);
  return AT_MOST(least, color[2]);
}

INLINE Lanes luminance_lanes(const Lanes color[3]) {
  return LUMINANCE(color[0], color[1], color[2]);
}

// The matrix is given by its rows.
INLINE void transform(Lanes color[3], float3 red, float3 green, float3 blue) {
  const Lanes r = color[0], g = color[1], b = color[2];
  color[0] = red.x * r + red.y * g + red.z * b;
  color[1] = green.x * r + green.y * g + green.z * b;
  color[2] = blue.x * r + blue.y * g + blue.z * b;
}

// A pixel with a NaN, an infinity or nearly that becomes black, before a filter can spread it.
INLINE void black_unless_finite(Lanes color[3]) {
  const Ints is_finite = fabs(color[0]) + fabs(color[1]) + fabs(color[2]) < 1e18f;
  FOR_RGB(c) color[c] = is_finite ? color[c] : 0.0f;
}

INLINE Lanes encode_lanes(Lanes x) {
  return x > 0.0031308f ? 1.055f * power_lanes(x, 1 / 2.4f) - 0.055f : x * 12.92f;
}

INLINE Lanes decode_lanes(Lanes x) {
  return x > 0.04045f ? power_lanes(x * (1 / 1.055f) + 0.055f / 1.055f, 2.4f) : x * (1 / 12.92f);
}

INLINE float exp2_of(float x) {
  return exp2_lanes((Lanes)x).s0;
}

INLINE float saturated(float x) {
  x = AT_LEAST(x, 0.0f);
  return AT_MOST(x, 1.0f);
}

INLINE float3 blend(float3 from, float3 to, float amount) {
  return from + (to - from) * amount;
}

INLINE float luminance(float3 color) {
  return LUMINANCE(color.x, color.y, color.z);
}

INLINE float3 encode_srgb(float3 color) {
  return (float3)(encode_lanes(color.x).s0, encode_lanes(color.y).s0, encode_lanes(color.z).s0);
}

INLINE float3 decode_srgb(float3 color) {
  return (float3)(decode_lanes(color.x).s0, decode_lanes(color.y).s0, decode_lanes(color.z).s0);
}
