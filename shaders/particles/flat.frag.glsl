in vec2 corner;
in vec4 tint;
in float view_z;
out vec4 premultiplied;

layout(binding = 0) uniform sampler2D picture;  // premultiplied
layout(binding = 1) uniform sampler2D scene_depth;

#if IS_FLIPBOOK
uniform vec3 flipbook;
flat in vec3 frames;

// Frames are read like text: from the top left.
vec4 frame(float index) {
  float row = floor((index + 0.5) / flipbook.x);
  vec2 cell = vec2(round(index) - row * flipbook.x, flipbook.y - 1.0 - row);
  vec2 half_texel = 0.5 * flipbook.xy / vec2(textureSize(picture, 0));
  return texture(picture, (cell + clamp(corner * 0.5 + 0.5, half_texel, 1.0 - half_texel)) / flipbook.xy);
}
#endif

#if IS_SOFT
uniform vec4 viewport;
uniform mat4 inverse_projection;
uniform vec2 softness;  // in metres, or 0 with no depth; then the lowest clip-space depth

float fade_near_scene() {
  if (softness.x == 0.0) return 1.0;
  float depth = texelFetch(scene_depth, ivec2(gl_FragCoord.xy), 0).r;
  vec4 scene = inverse_projection * vec4((gl_FragCoord.xy - viewport.xy) / viewport.zw * 2.0 - 1.0, mix(softness.y, 1.0, depth), 1.0);
  // What lies behind the scene fails the depth test, so the gap needs no sign.
  return min(abs(scene.z - view_z * scene.w) / max(abs(scene.w) * softness.x, 1e-20), 1.0);
}
#endif

void main() {
#if IS_FLIPBOOK
  vec4 texel = mix(frame(frames.x), frame(frames.y), frames.z);
#elif HAS_TEXTURE
  vec4 texel = texture(picture, corner * 0.5 + 0.5);
#else
  float falloff = max(1.0 - (IS_RIBBON != 0 ? corner.y * corner.y : dot(corner, corner)), 0.0);
  vec4 texel = vec4(falloff * falloff);
#endif
  float opacity = IS_ADDITIVE != 0 ? tint.a : min(tint.a, 1.0);
#if IS_SOFT
  opacity *= fade_near_scene();
#endif
  vec4 color = texel * vec4(tint.rgb, 1.0) * opacity;
  if (encodes != 0.0) color.rgb = IS_ADDITIVE != 0 ? for_target(color.rgb) : for_target(color.rgb / max(color.a, 1e-9)) * color.a;
  premultiplied = vec4(min(color.rgb, 65504.0), color.a);
}
