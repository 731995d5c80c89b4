// A wide blur is made on a smaller copy, so its cost does not grow with the radius. The picture is shrunk
// with a tent along y and then x, and blurred along x and then y. The step is the factor, and the axis to
// blur along.
#include "post/effects/blur.cl"
#include "post/pass.cl"

#define FACTOR frame.step[0]
#define SMALL_SIZE ((VIEW_SIZE + FACTOR - 1) / FACTOR)
// Two pictures take turns. The result ends in the first.
#define FIRST_PICTURE (memory + 1)
#define SECOND_PICTURE (FIRST_PICTURE + SMALL_SIZE.x * SMALL_SIZE.y)

// The pixels that a tent of the shrunk picture covers. The outermost tents are flat up to the edge, so that
// every pixel counts the same. The total weight travels in w.
#define FOR_EACH_UNDER_TENT(i, weight, cell, size)                                                       \
  for (int i = max(cell * FACTOR - FACTOR / 2, 0); i < min((cell + 1) * FACTOR + FACTOR / 2, size); ++i) \
    for (float weight =                                                                                  \
             1 - fabs(clamp((i + 0.5f) / FACTOR - 0.5f, 0.0f, (float)((size - 1) / FACTOR)) - cell);     \
         weight > 0; weight = 0)

#ifdef EFFECTS

FIRST_SURVEY_KERNEL(shrink_columns) {
  const int2 size = (int2)(frame.view.width, SMALL_SIZE.y);
  FOR_EACH_SPAN(at, size) {
    Lanes sum[4] = {0, 0, 0, 0};
    FOR_EACH_UNDER_TENT(y, weight, at.y, frame.view.height) {
      Lanes color[4];
      SHADE_SO_FAR(color, ((int2)(at.x, y)));
      black_unless_finite(color);
      FOR_RGB(c) sum[c] += color[c] * weight;
      sum[3] += weight;
    }
    global float4* texels = (FACTOR == 1 ? FIRST_PICTURE : SECOND_PICTURE) + at.y * size.x + at.x;
    FOR_EACH_LANE(lane)
    if (at.x + lane < size.x) texels[lane] = (float4)(color_of(sum, lane), LANE(sum[3], lane));
  }
}

#else

SURVEY_KERNEL(shrink_rows) {
  const int2 size = SMALL_SIZE;
  FOR_EACH_TEXEL(at, size) {
    global const float4* row = SECOND_PICTURE + at.y * frame.view.width;
    float4 sum = 0;
    FOR_EACH_UNDER_TENT(x, weight, at.x, frame.view.width) sum += row[x] * weight;
    FIRST_PICTURE[at.y * size.x + at.x] = sum;
  }
}

SURVEY_KERNEL(gaussian) {
  SURVEY_SETTINGS(Blur, blur);
  const int2 size = SMALL_SIZE;
  const bool is_vertical = frame.step[1];
  global const float4* from = is_vertical ? SECOND_PICTURE : FIRST_PICTURE;
  global float4* to = is_vertical ? FIRST_PICTURE : SECOND_PICTURE;
  // The tents down and up have each added a sixth to the variance.
  const float sigma = blur.radius * frame.view.height / REFERENCE_HEIGHT / FACTOR;
  const float variance = sigma * sigma - (FACTOR == 1 ? 0 : 1 / 3.0f);
  const float first_ratio = exp(-0.5f / fmax(variance, 1e-6f));
  const int stride = is_vertical ? size.x : 1;
  const int extent = is_vertical ? size.y : size.x;
  const int reach = min((int)(3.5f * sigma) + 1, extent);
  FOR_EACH_TEXEL(at, size) {
    const int index = at.y * size.x + at.x;
    const int along = is_vertical ? at.y : at.x;
    float4 sum = from[index];
    float weight = 1;
    float ratio = first_ratio;
    for (int i = 1; i <= reach; ++i) {
      weight *= ratio;
      ratio *= first_ratio * first_ratio;
      const float4 before = along >= i ? from[index - i * stride] : 0;
      const float4 after = along + i < extent ? from[index + i * stride] : 0;
      sum += (before + after) * weight;
    }
    to[index] = is_vertical ? sum / sum.w : sum;
    if (index == 0) memory[0] = (float4)(FACTOR, size.x, size.y, 0);
  }
}

#endif
