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

INLINE float3 auto_exposure_effect(float3 color, const Pixel* pixel, global const float4* memory,
                                   AutoExposure settings) {
  return color * ((global const Adaptation*)memory)->gain;
}
