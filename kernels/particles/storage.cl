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

// Rounded at random, so that slow motion is right on average. Each axis uses five bits of `dither`.
uint3 to_compact(float3 value, float limit, uint dither) {
  const float3 fraction = convert_float3((uint3)(dither, dither >> 5, dither >> 10) & 31) / 32 + 1 / 64.0f;
  return convert_uint3(fmin(fmax(value * (COMPACT_ZERO / limit) + COMPACT_ZERO + fraction, 0.0f), 65535.0f));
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
  store_words(stored, POSITION_WORD,
              to_compact(position, launch->compact_range, dither) << 16 |
                  to_compact(velocity, launch->compact_speed, dither >> 16));
  return true;
}
