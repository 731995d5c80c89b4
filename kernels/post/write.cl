#include "post/pass.cl"

// Leaves a NaN as it is.
INLINE float4 bounded(float4 value, float limit) {
  value = value > limit ? limit : value;
  return value < -limit ? -limit : value;
}

// Writes to `target` for another pass, or without that to `output`.
kernel void write_pass(const PostConstants frame, PASS_INPUTS, global float4* restrict target,
                       WRITE_PICTURE output) {
  FOR_EACH_PIXEL(at, VIEW_SIZE) {
    float4 value = shade(&frame, PASS_INPUT_NAMES, at, true);
    if (target) {
      // The next effect would spread a NaN to its neighbours.
      if (frame.step[0]) value = bounded(value == value ? value : 0, FLT_MAX / 256);
      const uint index = at.y * frame.view.width + at.x;
      if (frame.is_wide) {
        target[index] = value;
      } else {
        vstorea_half4(bounded(value, LARGEST_HALF), index, (global half*)target);
      }
    } else {
      if (frame.output.format == PICTURE_RGBA8) value.xyz = encode_srgb(value.xyz);
      if (frame.output.format == PICTURE_RGBA16F) value = bounded(value, LARGEST_HALF);
      write_picture(output, frame.output, at, value);
    }
  }
}
