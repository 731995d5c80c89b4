#include "post/pass.cl"
#include "post/pyramid.cl"

// The 13 bilinear taps come to this: add to each texel the mean of its 2x2 block, and then take a box of 4x4.
// A work item walks up a strip of the larger level, one span wide, and leaves the sums of four rows in local
// memory. The group then sums those along the rows.
enum { DOWN_SPANS = 2 * DOWN_WIDTH / LANES + 2, DOWN_STRIPS = DOWN_HEIGHT / STRIP_HEIGHT };
typedef struct {
  Lanes sums[DOWN_HEIGHT][3][DOWN_SPANS];
} Columns;

typedef struct {
  int2 size;  // of the larger level
  int2 at;    // of its first span, in that level
  int span;
  int row;  // among the group's
  Lanes last_row[3];
  Lanes three_rows[3];
} Strip;

// False if it lies outside the level.
INLINE bool begin_strip(Strip* strip, int index, int2 size) {
  strip->size = size;
  strip->span = index % DOWN_SPANS;
  strip->row = index / DOWN_SPANS * STRIP_HEIGHT;
  strip->at =
      2 * GROUP_AT * (int2)(DOWN_WIDTH, DOWN_HEIGHT) + (int2)((strip->span - 1) * LANES, 2 * strip->row);
  FOR_RGB(c) strip->last_row[c] = strip->three_rows[c] = 0;
  return strip->at.x >= 0 && strip->at.x < size.x && strip->at.y < size.y;
}

INLINE int2 strip_row(const Strip* strip, int block, int row) {
  return (int2)(strip->at.x, tap_index(strip->at.y + 2 * block + row, strip->size.y));
}

// `block` counts pairs of rows, from -1 to STRIP_HEIGHT.
INLINE void add_rows(Strip* strip, int block, Lanes rows[2][4], local Columns* columns) {
  const Ints is_inside = LANE_INDICES < (float)(strip->size.x - strip->at.x);
  FOR_RGB(c) {
    const Lanes low = is_inside ? rows[0][c] : SWAP_PAIRS(rows[0][c]);
    const Lanes high = is_inside ? rows[1][c] : SWAP_PAIRS(rows[1][c]);
    const Lanes mean = (low + high + SWAP_PAIRS(low + high)) * 0.25f;
    if (block > 0) columns->sums[strip->row + block - 1][c][strip->span] = strip->three_rows[c] + low + mean;
    strip->three_rows[c] = strip->last_row[c] + low + high + 2 * mean;
    strip->last_row[c] = high + mean;
  }
}

INLINE void sum_columns(local const Columns* columns, Level level) {
  FOR_EACH_IN_GROUP(i, DOWN_HEIGHT * DOWN_SPANS) {
    const int span = i % DOWN_SPANS;
    const int2 at =
        GROUP_AT * (int2)(DOWN_WIDTH, DOWN_HEIGHT) + (int2)((span - 1) * LANES / 2, i / DOWN_SPANS);
    if (span == 0 || span == DOWN_SPANS - 1 || at.x >= level.size.x || at.y >= level.size.y) continue;
    const Lanes x = LANE_INDICES + (float)(2 * at.x);
    Pairs light[3];
    FOR_RGB(c) {
      local const float* sums = (local const float*)&columns->sums[i / DOWN_SPANS][c][span];
      const Lanes before = LOCAL_LANES(sums - 1);
      const Lanes after = LOCAL_LANES(sums + 1);
      const Lanes both = (x > 0 ? before : SWAP_PAIRS(before)) +
                         (x < (float)(2 * level.size.x - 1) ? after : SWAP_PAIRS(after));
      light[c] = (both.even + both.odd) * (1 / 32.0f);
    }
    write_level(level, at, light[0], light[1], light[2]);
  }
}
