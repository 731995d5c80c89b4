// The pyramid of Jimenez's "Next Generation Post Processing in Call of Duty: Advanced Warfare": 13 taps down
// and a tent up.
#include "post/effects/bloom.cl"
#include "post/surveys/bloom-strips.cl"

#ifdef EFFECTS

FIRST_SURVEY_KERNEL(first_level) {
  local Columns columns;
  SURVEY_SETTINGS(Bloom, bloom);
  FOR_EACH_IN_GROUP(i, DOWN_STRIPS * DOWN_SPANS) {
    Strip strip;
    if (!begin_strip(&strip, i, VIEW_SIZE)) continue;
    for (int block = -1; block <= STRIP_HEIGHT; ++block) {
      Lanes rows[2][4];
      UNROLL_ON_GPU for (int row = 0; row < 2; ++row) SHADE_SO_FAR(rows[row], strip_row(&strip, block, row));
      UNROLL_ON_GPU for (int row = 0; row < 2; ++row) keep_bloom_light(rows[row], bloom);
      add_rows(&strip, block, rows, &columns);
    }
  }
  GROUP_BARRIER();
  sum_columns(&columns, (Level){(global half*)memory, level_size(VIEW_SIZE, 0)});
}

#else

#include "post/surveys/bloom-levels.cl"
#include "post/surveys/bloom-sum.cl"

#endif
