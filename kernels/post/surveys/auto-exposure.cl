#include "post/effects/auto-exposure.cl"
#include "post/pass.cl"

#define ADAPTATION ((global Adaptation*)SURVEY_MEMORY)
#define LOWEST_STOP -14.0f
#define BINS_PER_STOP 4
#define SAMPLE_WEIGHT 256  // shared between the two nearest bins, so that the mean has no steps

// Counts every step[0]-th pixel of every step[0]-th row. Black ones say nothing about the light.
SURVEY_KERNEL(count_luminance) {
  local uint bins[EXPOSURE_BINS];
  FOR_EACH_IN_GROUP(i, EXPOSURE_BINS) bins[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_IN_GROUP(i, EXPOSURE_TILE * EXPOSURE_TILE) {
    const int2 at = (GROUP_AT * EXPOSURE_TILE + (int2)(i % EXPOSURE_TILE, i / EXPOSURE_TILE)) * frame.step[0];
    if (at.x >= frame.view.width || at.y >= frame.view.height) continue;
    const float light = luminance(finite_or_black(COLOR_SO_FAR(at)));
    const float bin = (log2_of((float3)light).x - LOWEST_STOP) * BINS_PER_STOP;
    if (!(light > 0 && bin >= 0)) continue;
    const uint position = AT_MOST(bin, EXPOSURE_BINS - 1.01f) * SAMPLE_WEIGHT + 0.5f;
    atomic_add(bins + position / SAMPLE_WEIGHT, SAMPLE_WEIGHT - position % SAMPLE_WEIGHT);
    atomic_add(bins + position / SAMPLE_WEIGHT + 1, position % SAMPLE_WEIGHT);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  FOR_EACH_IN_GROUP(i, EXPOSURE_BINS) if (bins[i] != 0) atomic_add(ADAPTATION->bins + i, bins[i]);
}

// One group. It moves the exposure towards that of the mean between two percentiles.
SURVEY_KERNEL(adapt) {
  local float bins[EXPOSURE_BINS];
  SURVEY_SETTINGS(AutoExposure, settings);
  global Adaptation* state = ADAPTATION;
  FOR_EACH_IN_GROUP(i, EXPOSURE_BINS) {
    bins[i] = state->bins[i];
    state->bins[i] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (GROUP_ITEM != 0) return;

  float total = 0;
  for (int i = 0; i < EXPOSURE_BINS; ++i) total += bins[i];
  const float from = total * settings.low;
  const float to = total * settings.high;
  float below = 0;
  float weight = 0;
  float sum = 0;
  for (int i = 0; i < EXPOSURE_BINS; ++i) {
    const float counted = fmax(fmin(below + bins[i], to) - fmax(below, from), 0.0f);
    below += bins[i];
    weight += counted;
    sum += counted * i;
  }
  if (weight > 0) {
    const float mean = sum / weight / BINS_PER_STOP + LOWEST_STOP;
    const float wanted = fmin(fmax(log2(settings.target) - mean, settings.min_stops), settings.max_stops);
    const float speed = wanted > state->stops ? settings.brighten_speed : settings.darken_speed;
    state->stops = state->has_adapted ? mix(wanted, state->stops, exp(-speed * frame.elapsed)) : wanted;
    state->has_adapted = 1;
  }
  state->gain = exp2(state->stops);
}
