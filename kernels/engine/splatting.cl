// Adds light to the words of splats.cl, in groups of STEP_GROUP_SIZE.
#include "engine/inline.cl"
#include "engine/splats.cl"
#include "engine/wide_atomics.cl"

typedef struct {
  uint3 units;
  uint pixel;
} Splat;

// Its pixel is one that nobody else has.
Splat no_splat(void) {
  const Splat splat = {(uint3)(0), ~(uint)get_local_id(0)};
  return splat;
}

// `dither` in [0, 1) rounds at random, so that dim light is right on average. `share` is in units.
INLINE Splat make_splat(global ulong* sums, global ulong* spill, uint share, uint pixel, float3 light,
                        float dither) {
  const float3 scaled = fmin(fmax(light * SPLAT_UNITS + dither, 0.0f), 65504 * SPLAT_UNITS);
  const Splat splat = {convert_uint3(scaled), pixel};
  if (max(max(splat.units.x, splat.units.y), splat.units.z) <= share) return splat;
  add_wide(spill + 3 * (size_t)pixel, splat.units.x);
  add_wide(spill + 3 * (size_t)pixel + 1, splat.units.y);
  add_wide(spill + 3 * (size_t)pixel + 2, splat.units.z);
  set_lowest_bit(sums + 2 * (size_t)pixel);
  return no_splat();
}

typedef struct {
  ulong2 words[STEP_GROUP_SIZE];
  uint pixels[STEP_GROUP_SIZE];
} SplatExchange;

// Atomics on one pixel take turns, so a group that crowds on a few pixels adds up each one's light first.
void add_crowded_splat(global ulong* sums, uint pixel, local const SplatExchange* exchange) {
  ulong2 words = 0;
  uint last = 0;
#pragma unroll 4
  for (uint other = 0; other < STEP_GROUP_SIZE; ++other) {
    if (exchange->pixels[other] != pixel) continue;
    words += exchange->words[other];
    last = other;
  }
  if (last != get_local_id(0) || (words.x | words.y) == 0) return;
  add_wide(sums + 2 * (size_t)pixel, words.x);
  add_wide(sums + 2 * (size_t)pixel + 1, words.y);
}

// For the whole group to call. Neighbouring work items add the two words of one pixel, which a GPU does at
// the price of one atomic. A CPU gains too: each atomic drains its pipeline, and here they come together.
INLINE void add_splat(global ulong* sums, Splat splat, local SplatExchange* exchange) {
  const uint item = get_local_id(0);
  exchange->words[item] = splat_words(splat.units);
  exchange->pixels[item] = splat.pixel;
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint4 some = *(local const uint4*)exchange->pixels;
  if (some.x == some.y || some.z == some.w || some.x == some.z || some.y == some.w) {
    add_crowded_splat(sums, splat.pixel, exchange);
  } else {
#pragma unroll
    for (uint round = 0; round < 2; ++round) {
      const uint nth = item + round * STEP_GROUP_SIZE;
      const ulong word = ((local const ulong*)exchange->words)[nth];
      if (word != 0) add_wide(sums + (2 * exchange->pixels[nth / 2] + nth % 2), word);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}
