// What an effect can use.
#include "baton/hash.cl"
#include "engine/view.cl"
#include "post/color.cl"
#include "post/layouts.h"

// A pixel, or the first of a span.
typedef struct {
  int2 at;          // from the view's lower left corner
  int2 size;        // of the view
  float alpha;      // not for a span
  bool is_display;  // after a tone map, or from an 8-bit picture
  const PostConstants* frame;
} Pixel;

// From (0, 0) at the lower left corner of the view to (1, 1).
INLINE float2 uv_of(const Pixel* pixel) {
  return (convert_float2(pixel->at) + 0.5f) *
         (float2)(pixel->frame->pixel_size[0], pixel->frame->pixel_size[1]);
}

// A length given for a view 1080 high, in this view's pixels.
INLINE float scaled_length(const Pixel* pixel, float length) {
  return length * (float)pixel->size.y * (1.0f / REFERENCE_HEIGHT);
}

// Triangular in (-1, 1), and new whenever time moves. Each `stream` is independent of the others.
INLINE float noise_at(const Pixel* pixel, int x, int y, uint stream) {
  const uint bits =
      hash_uint((uint)x + ((uint)y << 16) + hash_uint(pixel->frame->seed + stream * 0x9E3779B9u));
  return (float)((int)(bits >> 16) - (int)(bits & 0xffff)) * 0x1p-16f;
}

INLINE int2 inside(int2 at, int2 size) {
  return min(max(at, 0), size - 1);
}

// The picture as the effects before this one left it.
typedef struct {
  global const float4* pixels;
  int2 size;
  bool is_wide;
} Source;

INLINE float4 stored_at(Source source, int2 at) {
  const uint index = at.y * source.size.x + at.x;
  return source.is_wide ? source.pixels[index] : vloada_half4(index, (global const half*)source.pixels);
}

// Past an edge, the edge's own pixel.
INLINE float3 color_at(Source source, int2 at) {
  return stored_at(source, inside(at, source.size)).xyz;
}

INLINE float4 stored_between(Source source, float2 at) {
  at = AT_LEAST(at, 0.0f);
  at = AT_MOST(at, convert_float2(source.size - 1));
  const int2 low = convert_int2(at);
  const int2 high = min(low + 1, source.size - 1);
  const float2 f = at - convert_float2(low);
  return (stored_at(source, low) * (1 - f.x) + stored_at(source, (int2)(high.x, low.y)) * f.x) * (1 - f.y) +
         (stored_at(source, (int2)(low.x, high.y)) * (1 - f.x) + stored_at(source, high) * f.x) * f.y;
}

// Bilinear. A pixel's centre is at whole numbers.
INLINE float3 color_between(Source source, float2 at) {
  return stored_between(source, at).xyz;
}

// Where a pixel's centre lies in a copy of the picture that is `factor` times smaller.
INLINE float2 in_shrunk(int2 at, int factor) {
  return (convert_float2(at) + 0.5f) * (1.0f / factor) - 0.5f;
}
