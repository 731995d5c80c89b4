// The pyramid of Jimenez's "Next Generation Post Processing in Call of Duty: Advanced Warfare": 13 taps down
// and a tent up. The levels lie end to end as halves, and the first is half the size of the view.
#include "post/effects/bloom.cl"
#include "post/pass.cl"

#define PYRAMID ((global half*)SURVEY_MEMORY)

INLINE int2 level_size(int2 view_size, int level) {
  return (view_size + (2 << level) - 1) >> (level + 1);
}

INLINE int level_area(int2 view_size, int level) {
  const int2 size = level_size(view_size, level);
  return size.x * size.y;
}

// Reflecting at the edges keeps the light in the picture.
INLINE int mirrored(int i, int size) {
  i = i < 0 ? -1 - i : i >= size ? 2 * size - 1 - i : i;
  i = AT_LEAST(i, 0);
  return AT_MOST(i, size - 1);
}

// The 13 bilinear taps, as the weights of 6x6 texels: half a box and half a tent.
INLINE float down_weight(int x, int y) {
  const bool is_in_box = x > 0 && x < 5 && y > 0 && y < 5;
  return (is_in_box ? 1 / 32.0f : 0) + (x / 2 == 1 ? 2 : 1) * (y / 2 == 1 ? 2 : 1) / 128.0f;
}

#define FOR_EACH_TAP(x, y, count) \
  _Pragma("unroll") for (int y = 0; y < count; ++y) _Pragma("unroll") for (int x = 0; x < count; ++x)

// A group shades the pixels under its tile of the first level once, and filters them in local memory.
SURVEY_KERNEL(first_level) {
  enum { PAIRS = BLOOM_DOWN_WIDTH + 2, ROWS = 2 * BLOOM_DOWN_HEIGHT + 4 };
  local float4 light[ROWS][2][PAIRS];  // even and odd columns apart, so that reads meet no bank conflict
  SURVEY_SETTINGS(Bloom, bloom);
  if (frame.view.width == 0) return;
  const int2 corner = GROUP_AT * (int2)(BLOOM_DOWN_WIDTH, BLOOM_DOWN_HEIGHT);
  FOR_EACH_IN_GROUP(i, ROWS * PAIRS) {
    const int2 pair = (int2)(i % PAIRS, i / PAIRS);
    const int y = mirrored(2 * corner.y - 2 + pair.y, frame.view.height);
#pragma unroll
    for (int odd = 0; odd < 2; ++odd) {
      const int x = mirrored(2 * (corner.x + pair.x) - 2 + odd, frame.view.width);
      light[pair.y][odd][pair.x] = (float4)(bloom_light(COLOR_SO_FAR(((int2)(x, y))), bloom), 0);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const int2 size = level_size(VIEW_SIZE, 0);
  FOR_EACH_IN_GROUP(i, BLOOM_DOWN_WIDTH * BLOOM_DOWN_HEIGHT) {
    const int2 texel = (int2)(i % BLOOM_DOWN_WIDTH, i / BLOOM_DOWN_WIDTH);
    float4 sums_by_column[6] = {0, 0, 0, 0, 0, 0};
    FOR_EACH_TAP(x, y, 6) sums_by_column[x] += light[2 * texel.y + y][x % 2][texel.x + x / 2] * down_weight(x, y);
    float4 sum = 0;
#pragma unroll
    for (int x = 0; x < 6; ++x) sum += sums_by_column[x];
    const int2 at = corner + texel;
    if (at.x < size.x && at.y < size.y) vstorea_half4(sum, at.y * size.x + at.x, PYRAMID);
  }
}

// The step is the level to write, and where the level above it starts.
SURVEY_KERNEL(next_level) {
  const int2 above = level_size(VIEW_SIZE, frame.step[0] - 1);
  const int2 size = level_size(VIEW_SIZE, frame.step[0]);
  FOR_EACH_PIXEL(at, size) {
    float4 sum = 0;
    FOR_EACH_TAP(x, y, 6) {
      const int index = mirrored(2 * at.y - 2 + y, above.y) * above.x + mirrored(2 * at.x - 2 + x, above.x);
      sum += vloada_half4(frame.step[1] + index, PYRAMID) * down_weight(x, y);
    }
    vstorea_half4(sum, frame.step[1] + above.x * above.y + at.y * size.x + at.x, PYRAMID);
  }
}

// The share of the light that goes on past a level. It depends on the level's size beside the view's, so the
// glow is the same at any resolution.
INLINE float share_beyond(int level, float scatter, int height) {
  if (level < 0) return 1;
  const float octave = level + log2_of((float3)((float)REFERENCE_HEIGHT / height)).x;
  return power((float3)scatter, AT_LEAST(octave + 1, 0.0f)).x * saturated(BLOOM_OCTAVES - octave);
}

// Sums the whole pyramid into its first level in one launch: each group climbs through the few texels of each
// level that its tile depends on. The step is the last level, and where that starts.
SURVEY_KERNEL(sum_levels) {
  enum { WIDTH = BLOOM_UP_WIDTH / 2 + 4, ODD_ROWS = BLOOM_UP_HEIGHT / 2 + 4, EVEN_ROWS = ODD_ROWS / 2 + 4 };
  local float4 tiles[(ODD_ROWS + EVEN_ROWS) * WIDTH];
  SURVEY_SETTINGS(Bloom, bloom);
  const int2 corner = GROUP_AT * (int2)(BLOOM_UP_WIDTH, BLOOM_UP_HEIGHT);
  int start = frame.step[1];
  int2 coarse_first = 0;
  float beyond = 0;
  for (int level = frame.step[0]; level >= 0; --level) {
    const int2 size = level_size(VIEW_SIZE, level);
    const int2 coarse_size = level_size(VIEW_SIZE, level + 1);
    const int2 first = inside(((corner + 4) >> level) - 4, size);
    const int2 last = inside(((corner + (int2)(BLOOM_UP_WIDTH, BLOOM_UP_HEIGHT) - 5) >> level) + 4, size);
    local float4* tile = tiles + (level % 2 == 0 ? ODD_ROWS * WIDTH : 0);
    local const float4* coarse = tiles + (level % 2 == 0 ? 0 : ODD_ROWS * WIDTH);
    const float reaching = share_beyond(level - 1, bloom.scatter, frame.view.height);

    // Each turn makes the 2x2 texels under one of the coarser level.
    const int2 quads = (last >> 1) - (first >> 1) + 1;
    FOR_EACH_IN_GROUP(i, quads.x * quads.y) {
      const int2 quad = (first >> 1) + (int2)(i % quads.x, i / quads.x);
      float4 quad_sums[2][2] = {{0, 0}, {0, 0}};
      if (level != frame.step[0]) {
#pragma unroll
        for (int y = 0; y < 5; ++y) {
          const float tent[5] = {1 / 16.0f, 5 / 16.0f, 7 / 16.0f, 3 / 16.0f, 0};
          const int row = (mirrored(quad.y - 2 + y, coarse_size.y) - coarse_first.y) * WIDTH - coarse_first.x;
          float4 t[5];
#pragma unroll
          for (int x = 0; x < 5; ++x) t[x] = coarse[row + mirrored(quad.x - 2 + x, coarse_size.x)];
          const float4 left = t[0] * tent[0] + t[1] * tent[1] + t[2] * tent[2] + t[3] * tent[3];
          const float4 right = t[4] * tent[0] + t[3] * tent[1] + t[2] * tent[2] + t[1] * tent[3];
          FOR_EACH_TAP(u, v, 2) quad_sums[v][u] += (u == 0 ? left : right) * tent[v == 0 ? y : 4 - y];
        }
      }
      FOR_EACH_TAP(x, y, 2) {
        const int2 at = 2 * quad + (int2)(x, y);
        if (at.x < first.x || at.y < first.y || at.x > last.x || at.y > last.y) continue;
        const int index = start + at.y * size.x + at.x;
        const float4 sum = quad_sums[y][x] + vloada_half4(index, PYRAMID) * (reaching - beyond);
        if (level == 0) {
          vstorea_half4(AT_MOST(sum, LARGEST_HALF), index, PYRAMID);
        } else {
          tile[(at.y - first.y) * WIDTH + at.x - first.x] = sum;
        }
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (level > 0) start -= level_area(VIEW_SIZE, level - 1);
    coarse_first = first;
    beyond = reaching;
  }
}
