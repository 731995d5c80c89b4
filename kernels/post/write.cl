#include "post/pass.cl"

// Leaves a NaN as it is.
INLINE Lanes bounded(Lanes x, float limit) {
  x = x > limit ? limit : x;
  return x < -limit ? -limit : x;
}

// Writes to `target` for another pass, or without that to `output`.
kernel void write_pass(const PostConstants frame, global float4* target, PASS_INPUTS, WRITE_PICTURE output) {
  FOR_EACH_SPAN(at, VIEW_SIZE) {
    Lanes span[4];
    shade(span, &frame, PASS_INPUT_NAMES, at, true);
    if (target) {
      // The next effect would spread a NaN to its neighbours.
      const float limit = frame.is_wide ? FLT_MAX / 256 : LARGEST_HALF;
      FOR_RGB(c) span[c] = span[c] == span[c] ? within(span[c], -limit, limit) : 0.0f;
      write_stored(span, target, frame.is_wide, at, VIEW_SIZE);
    } else {
      if (frame.output.format == PICTURE_RGBA8) FOR_RGB(c) span[c] = encode_lanes(span[c]);
      if (frame.output.format == PICTURE_RGBA16F) FOR_RGB(c) span[c] = bounded(span[c], LARGEST_HALF);
      write_span(span, output, frame.output, at, VIEW_SIZE);
    }
  }
}
