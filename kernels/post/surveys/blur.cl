// A wide blur is made on a smaller copy, so its cost does not grow with the radius. The picture is shrunk with
// a tent along x and then y, and blurred along x and then y. The step is the factor, and which of those it is.
#include "post/effects/blur.cl"
#include "post/pass.cl"

#define FACTOR frame.step[0]
#define SMALL_SIZE shrunk_size(VIEW_SIZE, FACTOR)
// Two pictures take turns. The result ends in the first.
#define FIRST_PICTURE (SURVEY_MEMORY + 1)
#define SECOND_PICTURE (FIRST_PICTURE + SMALL_SIZE.x * SMALL_SIZE.y)

// The pixels that a tent of the shrunk picture covers. Its total weight travels in w, so the part that lies
// outside the picture counts for nothing.
#define FOR_EACH_UNDER_TENT(i, weight, cell, size)                                                     \
  for (int i = max(cell * FACTOR - FACTOR / 2, 0); i < min((cell + 1) * FACTOR + FACTOR / 2, size); ++i) \
    for (float weight = 1 - fabs((i + 0.5f) / FACTOR - 0.5f - cell); weight > 0; weight = 0)

SURVEY_KERNEL(shrink_rows) {
  const int2 size = (int2)(SMALL_SIZE.x, frame.view.height);
  FOR_EACH_PIXEL(at, size) {
    float4 sum = 0;
    FOR_EACH_UNDER_TENT(x, weight, at.x, frame.view.width) {
      sum += (float4)(finite_or_black(COLOR_SO_FAR(((int2)(x, at.y)))), 1) * weight;
    }
    (FACTOR == 1 ? FIRST_PICTURE : SECOND_PICTURE)[at.y * size.x + at.x] = sum;
  }
}

SURVEY_KERNEL(shrink_columns) {
  const int2 size = SMALL_SIZE;
  FOR_EACH_PIXEL(at, size) {
    float4 sum = 0;
    FOR_EACH_UNDER_TENT(y, weight, at.y, frame.view.height) sum += SECOND_PICTURE[y * size.x + at.x] * weight;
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
  const int reach = 3.5f * sigma + 1;
  const int stride = is_vertical ? size.x : 1;
  const int extent = is_vertical ? size.y : size.x;
  FOR_EACH_PIXEL(at, size) {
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
    if (index == 0) SURVEY_MEMORY[0] = (float4)(FACTOR, size.x, size.y, 0);
  }
}
