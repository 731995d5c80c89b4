#include "post/pyramid.cl"

typedef struct {
  float intensity, scatter, threshold, knee, limit;
} Bloom;

// Leaves the part of the light that scatters. It levels off at `limit`, which damps fireflies.
INLINE void keep_bloom_light(Lanes color[3], Bloom bloom) {
  black_unless_finite(color);
  FOR_RGB(c) color[c] = AT_LEAST(color[c], 0.0f);
  const Lanes peak = largest(color);
  Lanes share = bloom.limit * RECIPROCAL(bloom.limit + peak);
  if (bloom.threshold > 0) {
    const float knee = bloom.threshold * bloom.knee + 1e-12f;
    const Lanes soft = within((peak - bloom.threshold + knee) * (0.5f * RECIPROCAL(knee)), 0, 1);
    const Lanes over = AT_LEAST(peak - bloom.threshold, knee * soft * soft);
    share = over * bloom.limit * RECIPROCAL((peak + 1e-12f) * (bloom.limit + over));
  }
  FOR_RGB(c) color[c] *= share;
}

// A pixel gives up what it scatters, so the picture's energy stays the same.
INLINE void bloom_effect(Lanes color[3], const Pixel* first, global float4* pyramid, Bloom bloom) {
  const Level glow = {(global half*)pyramid, level_size(first->size, 0)};
  const int2 texel = first->at >> 1;
  const int other_row = texel.y + 2 * (first->at.y & 1) - 1;
  Pairs columns[3][3];
#pragma unroll
  for (int x = 0; x < 3; ++x) {
    Lanes own[3], other[3];
    read_level(own, glow, texel + (int2)(x - 1, 0));
    read_level(other, glow, (int2)(texel.x + x - 1, other_row));
    FOR_RGB(c) columns[x][c] = 3 * own[c].lo + other[c].lo;
  }
  Lanes light[3] = {color[0], color[1], color[2]};
  keep_bloom_light(light, bloom);
  FOR_RGB(c) {
    const Lanes sum = interleaved(3 * columns[1][c] + columns[0][c], 3 * columns[1][c] + columns[2][c]);
    color[c] += bloom.intensity * (sum * (1 / 16.0f) - light[c]);
  }
}
