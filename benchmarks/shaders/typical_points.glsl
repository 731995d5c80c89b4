layout(location = 0) uniform mat4 to_clip;
layout(location = 4) uniform vec2 half_size;
flat out vec3 light;

// Points are snapped to their pixel, so that the rasteriser's rounding moves none to the next.
void main() {
  uint slot = alive[gl_VertexID];
  vec4 clip = to_clip * vec4(particles[slot].position_and_spent.xyz, 1.0);
  gl_Position = clip.w > 0.0 ? vec4((floor(clip.xy / clip.w * half_size) + 0.5) / half_size, 0.0, 1.0)
                             : vec4(2.0, 2.0, 2.0, 1.0);
  light = particles[slot].color.rgb * particles[slot].color.a;
}
