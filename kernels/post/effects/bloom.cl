#include "post/pyramid.cl"

typedef struct {
  float intensity, scatter, threshold, knee, limit;
} Bloom;

// Leaves the part of the light that scatters. It levels off at `limit`, which damps fireflies.
INLINE void keep_bloom_light(Lanes color[3], Bloom bloom) {
  black_unless_finite(color);
  FOR_RGB(c) color[c] = AT_LEAST(color[c], (Lanes)0);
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
  // From one texel to the left, and from one to the right.
  Lanes rows[2][3];
  UNROLL_ON_GPU for (int side = 0; side < 2; ++side) {
    Lanes own[3], other[3];
    read_level(own, glow, (int2)(texel.x + 2 * side - 1, texel.y), true);
    read_level(other, glow, (int2)(texel.x + 2 * side - 1, other_row), true);
    FOR_RGB(c) rows[side][c] = 3 * own[c] + other[c];
  }
  Lanes light[3] = {color[0], color[1], color[2]};
  keep_bloom_light(light, bloom);
  FOR_RGB(c) {
    const Pairs middle = 3 * FROM_SECOND_LANE(rows[0][c]);
    const Lanes sum = interleaved(middle + rows[0][c].lo, middle + rows[1][c].lo);
    color[c] += bloom.intensity * (sum * (1 / 16.0f) - light[c]);
  }
}
