#include "post/effects/auto-exposure.cl"
#include "post/pass.cl"

#define ADAPTATION ((global Adaptation*)memory)
#define LOWEST_STOP -14.0f
#define BINS_PER_STOP 4
#define SAMPLE_WEIGHT 256  // shared between the two nearest bins, so that the mean has no steps

INLINE void add_to_bin(local uint* bin, uint weight) {
  if (GROUP_ITEMS == 1) {
    *bin += weight;
  } else {
    atomic_add(bin, weight);
  }
}

#ifdef EFFECTS

// Counts step[1] rows, which lie step[0] apart. Black pixels say nothing about the light.
FIRST_SURVEY_KERNEL(count_luminance) {
  local uint bins[EXPOSURE_BINS];
  FOR_EACH_IN_GROUP(i, EXPOSURE_BINS) bins[i] = 0;
  GROUP_BARRIER();
  FOR_EACH_SPAN(at, ((int2)(frame.view.width, frame.step[1]))) {
    Lanes color[4];
    SHADE_SO_FAR(color, ((int2)(at.x, at.y * frame.step[0] + frame.step[0] / 2)));
    black_unless_finite(color);
    const Lanes light = luminance_lanes(color);
    const Lanes bin = (log2_lanes(light) - LOWEST_STOP) * BINS_PER_STOP;
    const Lanes positions = AT_MOST(bin, (Lanes)(EXPOSURE_BINS - 1.01f)) * SAMPLE_WEIGHT + 0.5f;
    const Ints counts = (light > 0) & (bin >= 0) & (LANE_INDICES < (float)(frame.view.width - at.x));
    FOR_EACH_LANE(lane) {
      if (!INT_LANE(counts, lane)) continue;
      const uint position = LANE(positions, lane);
      add_to_bin(bins + position / SAMPLE_WEIGHT, SAMPLE_WEIGHT - position % SAMPLE_WEIGHT);
      add_to_bin(bins + position / SAMPLE_WEIGHT + 1, position % SAMPLE_WEIGHT);
    }
  }
  GROUP_BARRIER();
  FOR_EACH_IN_GROUP(i, EXPOSURE_BINS) if (bins[i] != 0) atomic_add(ADAPTATION->bins + i, bins[i]);
}

#else

// One group. It moves the exposure towards that of the mean between two percentiles.
SURVEY_KERNEL(adapt) {
  local float bins[EXPOSURE_BINS];
  SURVEY_SETTINGS(AutoExposure, settings);
  global Adaptation* state = ADAPTATION;
  FOR_EACH_IN_GROUP(i, EXPOSURE_BINS) {
    bins[i] = state->bins[i];
    state->bins[i] = 0;
  }
  GROUP_BARRIER();
  if (GROUP_ITEM != 0) return;

  float total = 0;
  for (int i = 0; i < EXPOSURE_BINS; ++i) total += bins[i];
  // Equal percentiles still take in a sliver.
  const float from = total * (settings.low - 1e-5f);
  const float to = total * (settings.high + 1e-5f);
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

#endif
