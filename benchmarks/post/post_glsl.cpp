#include "post/post_glsl.hpp"

namespace baton::bench {

std::string_view post_glsl() {
  return R"(
layout(binding = 0) uniform sampler2D source;
layout(binding = 1) uniform sampler2D glow;
layout(binding = 2) uniform sampler3D lut;
layout(location = 0) uniform vec2 texel;    // of `source`
layout(location = 1) uniform vec2 weights;  // of the coarser level and of this one

float largest(vec3 c) { return max(c.r, max(c.g, c.b)); }
float luminance(vec3 c) { return clamp(dot(c, vec3(0.2126, 0.7152, 0.0722)), 0.0, 1.0); }
vec3 encode(vec3 c) { return mix(c * 12.92, 1.055 * pow(c, vec3(1 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308))); }
vec3 decode(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045))); }

vec3 bloom_light(vec3 c) { return c * (500 / (500 + largest(c))); }

vec3 downsample(ivec2 at) {
  vec2 uv = (2 * at + 1) * texel;
#define TAP(x, y) textureLod(source, uv + vec2(x, y) * texel, 0).rgb
  return (TAP(0, 0) + TAP(-1, -1) + TAP(1, -1) + TAP(-1, 1) + TAP(1, 1)) / 8 +
         (TAP(0, -2) + TAP(-2, 0) + TAP(2, 0) + TAP(0, 2)) / 16 +
         (TAP(-2, -2) + TAP(2, -2) + TAP(-2, 2) + TAP(2, 2)) / 32;
}

// The tent's nine taps, in four. A level that is too fine to have a share needs only one.
vec3 upsample(ivec2 at) {
  if (weights.y == 0) return textureLod(source, (at + 0.5) / 2 * texel, 0).rgb * weights.x;
  vec2 side = 1 - 2 * (at & 1);
  vec2 far = ((at >> 1) + 0.5 - side * (7.0 / 6)) * texel;
  vec2 near = ((at >> 1) + 0.5 + side * 0.3) * texel;
  return (9 * textureLod(source, far, 0).rgb + 25 * textureLod(source, near, 0).rgb +
          15 * (textureLod(source, vec2(far.x, near.y), 0).rgb + textureLod(source, vec2(near.x, far.y), 0).rgb)) *
         (weights.x / 64);
}

vec3 pbr_neutral(vec3 c) {
  float least = min(c.r, min(c.g, c.b));
  c -= least < 0.08 ? least - 6.25 * least * least : 0.04;
  float peak = largest(c);
  if (peak < 0.76) return c;
  float new_peak = 1 - 0.0576 / (peak - 0.52);
  return mix(vec3(new_peak), c * (new_peak / peak), 1 / (0.15 * (peak - new_peak) + 1));
}

float noise(ivec2 cell) {
  uint x = uint(cell.x) + (uint(cell.y) << 16);
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  x ^= x >> 16;
  return (int(x >> 16) - int(x & 0xffffu)) / 65536.0;
}

vec4 composite(vec3 c, ivec2 at) {
  c *= EXPOSURE;
  c += 0.15 * (textureLod(glow, (at + 0.5) / ((SIZE + 1) & ~1), 0).rgb - bloom_light(c));
  c = pbr_neutral(c);
#if WHOLE_ROW
  c = decode(textureLod(lut, (encode(c) * (LUT_SIZE - 1) + 0.5) / LUT_SIZE, 0).rgb);
  vec2 offset = (at + 0.5) / SIZE - 0.5;
  c *= 1 - 0.5 * smoothstep(0.09, 1.0, 2 * dot(offset, offset));
  c *= 1 + 0.15 * (1 - 0.75 * luminance(c)) * noise(ivec2((at + 0.37) / max(SIZE.y / 1080.0, 1.0)));
  return vec4(encode(c), sqrt(luminance(c)));
#else
  return vec4(encode(c), 1);
#endif
}

// FXAA 3.11's quality variant, with luma in the alpha.
vec4 fxaa(ivec2 at) {
  const vec2 pixel = 1.0 / SIZE;
  vec2 uv = (at + 0.5) * pixel;
  vec4 own = texelFetch(source, at, 0);
  vec4 above = textureGather(source, uv + 0.5 * pixel, 3);
  vec4 below = textureGather(source, uv - 0.5 * pixel, 3);
  float m = own.a, n = above.x, ne = above.y, e = above.z, w = below.x, s = below.z, sw = below.w;
  float highest = max(max(m, max(n, s)), max(e, w));
  float range = highest - min(min(m, min(n, s)), min(e, w));
  if (range < 0.166 * max(highest, 0.375)) return vec4(own.rgb, 1);

  float nw = textureLodOffset(source, uv, 0, ivec2(-1, 1)).a, se = textureLodOffset(source, uv, 0, ivec2(1, -1)).a;
  bool is_level = abs(nw + sw - 2 * w) + 2 * abs(n + s - 2 * m) + abs(ne + se - 2 * e) >=
                  abs(nw + ne - 2 * n) + 2 * abs(w + e - 2 * m) + abs(sw + se - 2 * s);
  float before = is_level ? s : w, after = is_level ? n : e;
  bool is_before = abs(before - m) >= abs(after - m);
  float other = is_before ? before : after;
  vec2 along = is_level ? vec2(pixel.x, 0) : vec2(0, pixel.y);
  vec2 across = is_before ? along - pixel : pixel - along;

  float edge = 0.5 * (m + other), tolerance = 0.25 * abs(other - m);
  const float distances[6] = {1, 2, 4, 6, 10, 18};
  vec2 reach = vec2(0), change = vec2(0);
  for (int i = 0; i < 6 && min(abs(change.x), abs(change.y)) < tolerance; ++i)
    for (int end = 0; end < 2; ++end)
      if (abs(change[end]) < tolerance) {
        reach[end] = distances[i];
        change[end] = textureLod(source, uv + 0.5 * across + along * (distances[i] * (2 * end - 1)), 0).a - edge;
      }
  float nearer = reach.x < reach.y ? change.x : change.y;
  float coverage = (nearer < 0) != (m < edge) ? 0.5 - min(reach.x, reach.y) / (reach.x + reach.y) : 0;
  float speck = smoothstep(0.0, range, abs((2 * (n + s + e + w) + nw + ne + sw + se) / 12 - m));
  vec3 beyond = decode(textureLod(source, uv + across, 0).rgb);
  return vec4(encode(mix(decode(own.rgb), beyond, max(coverage, 0.75 * speck * speck))), 1);
}
)";
}

}  // namespace baton::bench
