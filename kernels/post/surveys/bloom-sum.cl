#include "post/effects/bloom.cl"
#include "post/pass.cl"

// The share of the light that goes on past a level. An octave is a level's index in a view of the reference
// height, so the glow is the same at any resolution.
INLINE float share_beyond(float octave, float scatter) {
  return power_lanes(scatter, AT_LEAST(octave + 1, 0.0f)).s0 * saturated(BLOOM_OCTAVES - octave);
}

// The texels of the next coarser level that a tile needs.
#define COARSER_FIRST(first) ((((first) >> 1) - 2) & ~1)
#define COARSER_WIDTH(width) ROUNDED_UP((width) / 2 + 5, LANES)
#define COARSER_HEIGHT(height) ROUNDED_UP((height) / 2 + 5, 2)

// Two rows of a span, from the 5x5 coarser texels around each of its pairs. A `strength` of 0 is plain
// bilinear.
INLINE void add_tent(Lanes* low, Lanes* high, local const float* corner, int pitch, float strength) {
  const float s = strength / 16;
  const float tent[5] = {s, 0.25f + s, 0.75f - 5 * s, 3 * s, 0};
  Pairs sums[2][2] = {{0, 0}, {0, 0}};
#pragma unroll
  for (int y = 0; y < 5; ++y) {
    Pairs even = 0, odd = 0;
    FOR_RGBA(x) {
      even += LOCAL_PAIRS(corner + y * pitch + x) * tent[x];
      odd += LOCAL_PAIRS(corner + y * pitch + 4 - x) * tent[x];
    }
    if (y < 4) sums[0][0] += even * tent[y], sums[0][1] += odd * tent[y];
    if (y > 0) sums[1][0] += even * tent[4 - y], sums[1][1] += odd * tent[4 - y];
  }
  *low += interleaved(sums[0][0], sums[0][1]);
  *high += interleaved(sums[1][0], sums[1][1]);
}

// Sums the whole pyramid into its first level in one launch: each group climbs through the few texels of each
// level that its tile depends on. The step is the last level.
SURVEY_KERNEL(sum_levels) {
  enum {
    ODD_AREA = COARSER_WIDTH(UP_WIDTH) * COARSER_HEIGHT(UP_HEIGHT),
    EVEN_AREA = COARSER_WIDTH(COARSER_WIDTH(UP_WIDTH)) * COARSER_HEIGHT(COARSER_HEIGHT(UP_HEIGHT)),
  };
  local Lanes tiles[3 * (ODD_AREA + EVEN_AREA) / LANES];
  SURVEY_SETTINGS(Bloom, bloom);
  global half* halves = level_start(memory, VIEW_SIZE, frame.step[0]);
  if (frame.view.width == 0) return;
  const float first_octave = log2_lanes((Lanes)(REFERENCE_HEIGHT * frame.pixel_size[1])).s0;
  float beyond = 0;
  for (int index = frame.step[0]; index >= 0; --index) {
    int2 first = GROUP_AT * (int2)(UP_WIDTH, UP_HEIGHT);
    uint width = UP_WIDTH, height = UP_HEIGHT;
    for (int finer = 0; finer < index; ++finer)
      first = COARSER_FIRST(first), width = COARSER_WIDTH(width), height = COARSER_HEIGHT(height);
    Level level = {halves, level_size(VIEW_SIZE, index)};
    // What lies past the first level's edge is not needed, and its mirror image is another item's to write.
    if (index == 0) level.size.x = level_pitch(level.size);
    local Lanes* tile = tiles + (index % 2 == 0 ? 3 * ODD_AREA / LANES : 0);
    local const float* coarser = (local const float*)tiles + (index % 2 == 0 ? 0 : 3 * ODD_AREA);
    const int pitch = COARSER_WIDTH(width);
    const uint spans = width / LANES;
    const float octave = first_octave + index;
    const float reaching = index == 0 ? 1 : share_beyond(octave - 1, bloom.scatter);
    // A level that a view of the reference height lacks adds no blur.
    const float strength = saturated(octave + 1);

    FOR_EACH_IN_GROUP(i, (int)(spans * height / 2)) {
      const int2 turn = (int2)(i % spans, i / spans * 2);
      const int2 at = first + turn * (int2)(LANES, 1);
      if (index == 0 && (at.x >= level.size.x || at.y >= level.size.y)) continue;
      Lanes rows[2][3];
      UNROLL_ON_GPU for (int row = 0; row < 2; ++row)
          read_level(rows[row], level, at + (int2)(0, row), false);
      const int2 corner = (at >> 1) - 2 - COARSER_FIRST(first);
      FOR_RGB(c) {
        rows[0][c] *= reaching - beyond;
        rows[1][c] *= reaching - beyond;
        if (index != frame.step[0])
          add_tent(&rows[0][c], &rows[1][c], coarser + (3 * corner.y + c) * pitch + corner.x, 3 * pitch,
                   strength);
      }
#pragma unroll
      for (int row = 0; row < 2; ++row) {
        if (index != 0) {
          FOR_RGB(c) tile[(3 * (turn.y + row) + c) * spans + turn.x] = rows[row][c];
        } else if (at.y + row < level.size.y) {
          write_level(level, at + (int2)(0, row), rows[row][0].lo, rows[row][1].lo, rows[row][2].lo);
          write_level(level, at + (int2)(LANES / 2, row), rows[row][0].hi, rows[row][1].hi, rows[row][2].hi);
        }
      }
    }
    GROUP_BARRIER();
    const int2 finer_size = level_size(VIEW_SIZE, max(index - 1, 0));
    if (index > 0) halves -= 4 * level_pitch(finer_size) * finer_size.y;
    beyond = reaching;
  }
}
