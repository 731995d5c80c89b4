// At half size, each texel gathers the texels whose circles of confusion reach it.
#include "post/effects/depth-of-field.cl"
#include "post/pass.cl"

#define HALF_SIZE ((VIEW_SIZE + 1) >> 1)
#define SHRUNK (memory + HALF_SIZE.x * HALF_SIZE.y)
#define BOKEH_SAMPLES 96

#ifdef EFFECTS

// The mean colour of 2x2 pixels, and in w the circle of the nearest, in texels.
FIRST_SURVEY_KERNEL(shrink) {
  SURVEY_SETTINGS(DepthOfField, lens);
  FOR_EACH_SPAN(at, ((int2)(frame.view.width, HALF_SIZE.y))) {
    Lanes rows[2][4];
    UNROLL_ON_GPU for (int row = 0; row < 2; ++row) {
      SHADE_SO_FAR(rows[row], inside((int2)(at.x, 2 * at.y + row), VIEW_SIZE));
      black_unless_finite(rows[row]);
    }
    FOR_EACH_LANE(lane) {
      if (lane % 2 != 0 || at.x + lane >= frame.view.width) continue;
      const bool has_pair = at.x + lane + 1 < frame.view.width;
      float3 sum = 0;
      float nearest = MAXFLOAT;
      UNROLL_ON_GPU for (int i = 0; i < 4; ++i) {
        const float circle = confusion(
            &frame.view, depth, inside((int2)(at.x + lane + i % 2, 2 * at.y + i / 2), VIEW_SIZE), lens);
        sum += has_pair ? color_of(rows[i / 2], lane + i % 2) : color_of(rows[i / 2], lane);
        nearest = AT_MOST(circle, nearest);
      }
      SHRUNK[at.y * HALF_SIZE.x + (at.x + lane) / 2] = (float4)(sum / 4, nearest / 2);
    }
  }
}

#else

SURVEY_KERNEL(gather_bokeh) {
  SURVEY_SETTINGS(DepthOfField, lens);
  const int2 size = HALF_SIZE;
  const float widest = lens.radius * frame.view.height / REFERENCE_HEIGHT / 2;
  FOR_EACH_TEXEL(at, size) {
    const float4 own = SHRUNK[at.y * size.x + at.x];
    float4 behind = (float4)(own.xyz, 1);
    float4 front = 0;
    float2 direction = (float2)(1, 0);
#pragma unroll 8
    for (int i = 0; i < BOKEH_SAMPLES; ++i) {
      // Turning by the golden angle fills the disc evenly.
      const float distance = widest * native_sqrt((i + 0.5f) / BOKEH_SAMPLES);
      const int2 offset = convert_int2(direction * distance + 4096.5f) - 4096;
      direction = direction * -0.73736888f + (float2)(-direction.y, direction.x) * 0.67549029f;
      const int2 there = inside(at + offset, size);
      const float4 other = SHRUNK[there.y * size.x + there.x];
      // What is behind cannot spill over something sharper. What is in front does, thinned by its area.
      behind += (float4)(other.xyz, 1) * saturated(AT_MOST(other.w, own.w) - distance + 0.5f);
      const float covers = saturated(-other.w - distance + 0.5f) * saturated(-2 * other.w - 1);
      front += (float4)(other.xyz, 1) * (covers / AT_LEAST(other.w * other.w, 0.25f));
    }
    const float coverage = saturated(front.w * widest * widest / BOKEH_SAMPLES);
    // The alpha is stronger than the coverage, as it only chooses between this colour and the sharp one.
    memory[at.y * size.x + at.x] =
        (float4)(blend(behind.xyz / behind.w, front.xyz / (front.w + 1e-20f), coverage),
                 saturated(4 * coverage));
  }
}

#endif
