// Finds a work item's slot, and what follows from a slot and its birth tick alone.
#include "baton/hash.cl"
#include "particles/layouts.h"

#define NEVER_BORN 0u
#define SECONDS_PER_TICK (1.0f / TICKS_PER_SECOND)

// Streams of random numbers below these belong to the intervals among the parameters.
enum { LIFETIME_STREAM = 0x8000, SHADE_STREAM, DITHER_STREAM, AXIS_STREAM, FIRST_MODIFIER_STREAM = 0x10000 };

float random_of(uint seed, uint stream) {
  return unit_float(hash_uint(seed + stream * 0x9E3779B9u));
}

global Batch* batch_at(global float4* stream, const Launch* launch, uint index) {
  return (global Batch*)(stream + launch->first_batch) + index;
}

uint padded_capacity(const Launch* launch) {
  return (launch->capacity + TILE - 1) / TILE * TILE;
}

uint wrapped(uint slot, uint size) {
  return slot >= size ? slot - size : slot;
}

// False for a work item past the window, or in the padding of the ring's last tile.
bool find_window_slot(const Launch* launch, global const Batch* batch, uint index, uint* slot) {
  *slot = wrapped(batch->window_first + index, padded_capacity(launch));
  return index < batch->window_count && *slot < launch->capacity;
}

size_t pool_slot(const Launch* launch, global const Batch* batch, uint slot) {
  return (size_t)batch->ring * padded_capacity(launch) + slot;
}

// Word w of the particle is at [w * TILE].
global uint* stored_words(global uint* pool, size_t slot, uint words) {
  return pool + (slot / TILE * words * TILE + slot % TILE);
}

float3 load_float3(global const uint* stored, uint word) {
  return as_float3((uint3)(stored[word * TILE], stored[(word + 1) * TILE], stored[(word + 2) * TILE]));
}

// All the particles of a ribbon's strand draw the same numbers, which keeps it whole.
uint seed_of(global const Batch* batch, uint strands, uint slot, uint born) {
  return strands ? hash_uint(slot % strands ^ batch->seed) : hash_uint(slot ^ hash_uint(born + batch->seed));
}

int life_in_ticks(const Launch* launch, uint seed) {
  return (int)rint(fma(launch->longest_life - launch->shortest_life, random_of(seed, LIFETIME_STREAM),
                       launch->shortest_life));
}

bool is_alive(uint born, int life, uint tick) {
  return born != NEVER_BORN && tick - born < (uint)life;
}

// As unsigned numbers, these keep the order of their floats. None is 0.
uint ordered_bits(float value) {
  const uint bits = as_uint(value);
  return max(bits >> 31 ? ~bits : bits | 0x80000000u, 1u);
}
