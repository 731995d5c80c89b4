// Counter-based random numbers. A number depends only on the seed, the stream and its place in the stream, so
// work items need no stored state and the bits are the same on every device.

#include "baton/hash.cl"

// Philox4x32-10, of Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3" (2011).
static inline uint4 philox(uint4 counter, uint2 key) {
#pragma unroll
  for (int i = 0; i < 10; ++i) {
    const ulong first = (ulong)counter.x * 0xd2511f53u, second = (ulong)counter.z * 0xcd9e8d57u;
    counter = (uint4)((uint)(second >> 32) ^ counter.y ^ key.x, (uint)second,
                      (uint)(first >> 32) ^ counter.w ^ key.y, (uint)first);
    key += (uint2)(0x9e3779b9u, 0xbb67ae85u);
  }
  return counter;
}

typedef struct {
  uint4 unused_words;
  ulong seed;
  ulong stream;
  ulong drawn;
} Random;

// One of the 2^64 independent streams of `seed`: give each work item or particle its own.
static inline Random random_stream(ulong seed, ulong stream) {
  const Random random = {(uint4)(0), seed, stream, 0};
  return random;
}

// Words 4n to 4n + 3 of a stream are Philox of the counter (n, stream) under the key `seed`, low halves
// first.
static inline uint random_uint(Random* random) {
  if (random->drawn % 4 == 0) {
    const ulong block = random->drawn / 4;
    random->unused_words =
        philox((uint4)((uint)block, (uint)(block >> 32), (uint)random->stream, (uint)(random->stream >> 32)),
               (uint2)((uint)random->seed, (uint)(random->seed >> 32)));
  }
  ++random->drawn;
  const uint word = random->unused_words.x;
  random->unused_words = random->unused_words.yzwx;
  return word;
}

// In [0, bound), with no bias (Lemire, 2019). A bound of 0 gives 0.
static inline uint random_below(Random* random, uint bound) {
  ulong scaled = (ulong)random_uint(random) * bound;
  if ((uint)scaled < bound) {
    const uint surplus = -bound % bound;
    while ((uint)scaled < surplus) scaled = (ulong)random_uint(random) * bound;
  }
  return (uint)(scaled >> 32);
}

// In [0, 1).
static inline float random_float(Random* random) {
  return unit_float(random_uint(random));
}

// In [low, high), or `low` if the two are equal.
static inline float random_between(Random* random, float low, float high) {
  const float value = low + (high - low) * random_float(random);
  return value == high ? low : value;
}

// Two independent numbers of mean 0 and deviation 1, by Box and Muller's transform. Always finite.
static inline float2 random_gaussian2(Random* random) {
  const float radius = sqrt(-2 * log(1 - random_float(random)));
  const float half_turns = 2 * random_float(random);
  return radius * (float2)(cospi(half_turns), sinpi(half_turns));
}

static inline float random_gaussian(Random* random) {
  return random_gaussian2(random).x;
}
