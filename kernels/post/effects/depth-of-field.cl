#include "post/spans.cl"

typedef struct {
  float focus, radius;
} DepthOfField;

// The radius of a thin lens's circle of confusion in pixels: negative in front of the focus.
INLINE float confusion(const ViewConstants* view, READ_PICTURE depth, int2 at, DepthOfField lens) {
  const float z = depth_at(view, depth, at);
  const float distance = distance_in_front(view, unproject(view, at, z));
  const float share = is_background(view, z) ? 1 : 1 - lens.focus / AT_LEAST(distance, 1e-6f);
  return AT_LEAST(share, -1.0f) * lens.radius * view->height / REFERENCE_HEIGHT;
}

// `bokeh` is at half size. Its alpha is how much of a pixel the blurred foreground covers.
INLINE float3 depth_of_field_effect(float3 color, const Pixel* pixel, global const float4* bokeh,
                                    DepthOfField lens, const ViewConstants* view, READ_PICTURE depth) {
  if (!has_depth(view)) return color;
  const float4 blurred = enlarged(pixel, bokeh, (pixel->size + 1) >> 1, 2);
  const float own = saturated(fabs(confusion(view, depth, pixel->at, lens)) - 1);
  const float amount = AT_LEAST(own, blurred.w);
  return amount == 1 ? blurred.xyz : blend(color, blurred.xyz, amount);
}
