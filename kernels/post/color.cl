// Colour arithmetic. Where a CPU driver's built-in is a slow library call, these do without it.

#define INLINE static inline __attribute__((always_inline))
#define LARGEST_HALF 65504.0f

// Each gives `limit` for a NaN.
#define AT_LEAST(x, limit) ((x) > (limit) ? (x) : (limit))
#define AT_MOST(x, limit) ((x) < (limit) ? (x) : (limit))

#if PICTURES_ARE_BUFFERS

INLINE float3 log2_of(float3 x) {
  const int3 exponent = (as_int3(x) - as_int(M_SQRT1_2_F)) >> 23;
  const float3 mantissa = as_float3(as_int3(x) - (exponent << 23));
  const float3 t = (mantissa - 1) / (mantissa + 1);
  const float3 s = t * t;
  return convert_float3(exponent) + t * ((2.8853901f + 0.9617967f * s) + s * s * (0.577078f + 0.4121986f * s));
}

INLINE float3 exp2_of(float3 x) {
  const float rounder = 0x1.8p23f;
  x = AT_LEAST(x, -126.0f);
  x = AT_MOST(x, 127.0f);
  const float3 whole = x + rounder;
  const float3 f = x - (whole - rounder);
  const float3 s = f * f;
  const float3 high = (0.24022651f + 0.05550411f * f) + s * (0.00961813f + 0.00133336f * f + 0.00015404f * s);
  return ((1 + 0.69314718f * f) + s * high) * as_float3((as_int3(whole) + 127) << 23);
}

#else

#define log2_of native_log2
#define exp2_of native_exp2

#endif

// For x > 0, to about one part in a million.
INLINE float3 power(float3 x, float3 exponent) {
  return exp2_of(log2_of(x) * exponent);
}

INLINE float saturated(float x) {
  x = AT_LEAST(x, 0.0f);
  return AT_MOST(x, 1.0f);
}

INLINE float3 within(float3 x, float3 lowest, float3 highest) {
  x = AT_LEAST(x, lowest);
  return AT_MOST(x, highest);
}

INLINE float3 blend(float3 from, float3 to, float amount) {
  return from + (to - from) * amount;
}

INLINE float largest(float3 c) {
  const float most = AT_LEAST(c.x, c.y);
  return AT_LEAST(most, c.z);
}

INLINE float smallest(float3 c) {
  const float least = AT_MOST(c.x, c.y);
  return AT_MOST(least, c.z);
}

INLINE float luminance(float3 c) {
  return 0.2126f * c.x + 0.7152f * c.y + 0.0722f * c.z;
}

// The matrix is given by its rows.
INLINE float3 transformed(float3 c, float3 red, float3 green, float3 blue) {
  return (float3)(red.x, green.x, blue.x) * c.x + (float3)(red.y, green.y, blue.y) * c.y +
         (float3)(red.z, green.z, blue.z) * c.z;
}

// Black for a colour that holds a NaN or an infinity.
INLINE float3 finite_or_black(float3 c) {
  return (as_int(c.x + c.y + c.z) & 0x7f800000) == 0x7f800000 ? (float3)0 : c;
}

INLINE float3 encode_srgb(float3 c) {
  return c > 0.0031308f ? 1.055f * power(c, 1 / 2.4f) - 0.055f : c * 12.92f;
}

INLINE float3 decode_srgb(float3 c) {
  return c > 0.04045f ? power(c * (1 / 1.055f) + 0.055f / 1.055f, 2.4f) : c * (1 / 12.92f);
}
