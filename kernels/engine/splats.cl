// Light is summed in fixed point, so the order of arrival cannot change a picture.
//
// A pixel's word in `sums` holds three channels of 21 bits above one flag bit, and takes one atomic add. What
// does not fit, a very bright splat or a channel's carry, goes to the pixel's three words in `spill`, and
// sets the flag.
#include "engine/wide_atomics.cl"

#define SPLAT_UNITS 16384.0f  // in a value of 1
#define SPLAT_BITS 21
#define SPLAT_MASK ((1u << SPLAT_BITS) - 1)

uint3 unpack_splats(ulong word) {
  return (uint3)((uint)(word >> 1), (uint)(word >> (1 + SPLAT_BITS)), (uint)(word >> (1 + 2 * SPLAT_BITS))) &
         SPLAT_MASK;
}

// `dither` in [0, 1) rounds at random, so that dim light is right on average.
void add_splat(global ulong* sums, global ulong* spill, size_t pixel, float3 light, float dither) {
  const float3 scaled = fmin(fmax(light, 0.0f), 65504.0f) * SPLAT_UNITS;
  const uint3 whole = convert_uint3(scaled);
  const uint3 units = whole - as_uint3(scaled - convert_float3(whole) > dither);
  if ((units.x | units.y | units.z) == 0) return;

  const uint3 low = units & SPLAT_MASK;
  const ulong word =
      (ulong)low.x << 1 | (ulong)low.y << (1 + SPLAT_BITS) | (ulong)low.z << (1 + 2 * SPLAT_BITS);
  const uint3 total = unpack_splats(add_wide(sums + pixel, word)) + units;
  if ((total.x | total.y | total.z) <= SPLAT_MASK) return;

  // A carry out of one channel went into the next, and is taken back from there.
  const uint3 fitted = total - units + low;
  const long red = fitted.x >> SPLAT_BITS;
  const long green = (fitted.y + (uint)red) >> SPLAT_BITS;
  const long blue = (fitted.z + (uint)green) >> SPLAT_BITS;
  add_wide(spill + 3 * pixel, (units.x - low.x) + (red << SPLAT_BITS));
  add_wide(spill + 3 * pixel + 1, (units.y - low.y) + (green << SPLAT_BITS) - red);
  add_wide(spill + 3 * pixel + 2, (units.z - low.z) + (blue << SPLAT_BITS) - green);
  set_lowest_bit(sums + pixel);
}

// A pixel's light.
float3 peek_splats(global const ulong* sums, global const ulong* spill, size_t pixel) {
  const ulong word = sums[pixel];
  const uint3 low = unpack_splats(word);
  if ((word & 1) == 0) return convert_float3(low) / SPLAT_UNITS;
  global const ulong* high = spill + 3 * pixel;
  return (float3)(high[0] + low.x, high[1] + low.y, high[2] + low.z) / SPLAT_UNITS;
}

// The same, and its words are left as zeros for the next frame.
float3 take_splats(global ulong* sums, global ulong* spill, size_t pixel) {
  const ulong word = sums[pixel];
  if (word == 0) return 0;
  const float3 light = peek_splats(sums, spill, pixel);
  sums[pixel] = 0;
  if (word & 1) spill[3 * pixel] = spill[3 * pixel + 1] = spill[3 * pixel + 2] = 0;
  return light;
}
