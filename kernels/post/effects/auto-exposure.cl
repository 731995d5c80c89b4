#include "post/spans.cl"

// One view's memory. The bins are zeros between frames.
typedef struct {
  float gain;
  float stops;
  uint has_adapted;
  uint unused;
  uint bins[EXPOSURE_BINS];
} Adaptation;

typedef struct {
  float target, min_stops, max_stops, low, high, brighten_speed, darken_speed;
} AutoExposure;

INLINE void auto_exposure_effect(Lanes color[3], const Pixel* first, global const float4* memory,
                                 AutoExposure settings) {
  FOR_RGB(c) color[c] *= ((global const Adaptation*)memory)->gain;
}
