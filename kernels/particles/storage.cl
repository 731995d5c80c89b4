// A particle's words in its pool. Word w is at [w * TILE].
#include "engine/inline.cl"
#include "particles/ring.cl"

uint load_word(global const uint* stored, uint word) {
  return stored[word * TILE];
}

void store_word(global uint* stored, uint word, uint value) {
  stored[word * TILE] = value;
}

uint3 load_words(global const uint* stored, uint first) {
  return (uint3)(load_word(stored, first), load_word(stored, first + 1), load_word(stored, first + 2));
}

void store_words(global uint* stored, uint first, uint3 values) {
  store_word(stored, first, values.x);
  store_word(stored, first + 1, values.y);
  store_word(stored, first + 2, values.z);
}

// A compact particle has a word for each axis: 16 bits of position above 16 of velocity.
#define COMPACT_ZERO 32768.0f

float3 from_compact(uint3 sixteen_bits, float limit) {
  return (as_float3(sixteen_bits | as_uint(0x1p23f)) - (0x1p23f + COMPACT_ZERO)) * (limit / COMPACT_ZERO);
}

// Rounded at random, so that slow motion is right on average.
uint3 to_compact(float3 value, float limit, uint3 dither) {
  const float3 scaled = value * (COMPACT_ZERO / limit) + convert_float3(as_int3(dither)) * 0x1p-32f;
  return as_uint3(fmin(fmax(scaled, -COMPACT_ZERO), COMPACT_ZERO - 1) + (0x1p23f + COMPACT_ZERO)) & 0xFFFF;
}

INLINE void load_motion(const Launch* launch, bool is_compact, global const uint* stored, float3* position,
                        float3* velocity) {
  const uint3 words = load_words(stored, POSITION_WORD);
  *position = is_compact ? from_compact(words >> 16, launch->compact_range) : as_float3(words);
  *velocity = is_compact ? from_compact(words & 0xFFFF, launch->compact_speed)
                         : as_float3(load_words(stored, VELOCITY_WORD));
}

// False, with nothing stored, if the position is out of range.
bool store_compact_motion(const Launch* launch, global uint* stored, float3 position, float3 velocity,
                          uint dither) {
  const float3 reach = fabs(position);
  if (!(fmax(fmax(reach.x, reach.y), reach.z) < launch->compact_range)) return false;
  const uint3 dithers = dither * (uint3)(1, 0x9E3779B9u, 0x85EBCA6Bu);
  store_words(stored, POSITION_WORD,
              to_compact(position, launch->compact_range, dithers) << 16 |
                  to_compact(velocity, launch->compact_speed, dithers << 16));
  return true;
}
