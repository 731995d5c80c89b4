// The passes of `strong` and `fused`. The splatting pass reads only the first half of the state.
layout(std430, binding = 0) restrict buffer Places { vec4 places[]; };  // w: the share of its life that is left
layout(std430, binding = 1) restrict buffer Velocities { vec4 velocities[]; };
layout(location = 12) uniform mat4 to_clip;

void splat(uint slot, vec4 place) {
  vec4 clip = to_clip * vec4(place.xyz, 1.0);
  if (any(greaterThanEqual(abs(clip.xyz), clip.www))) return;
  ivec2 at = ivec2((clip.xy / clip.w * 0.5 + 0.5) * vec2(picture_size));
  vec4 color = color_at(1.0 - place.w);
  uvec3 units = uvec3(color.rgb * (color.a * units_in_one) + float(slot * 0x9E3779B9u) / 4294967296.0);
  if (units != uvec3(0)) add_units(at.y * picture_size.x + at.x, units);
}

void store(uint slot, Motion p) {
  places[slot] = vec4(p.position, 1.0 - p.spent);
  velocities[slot] = vec4(p.velocity, p.spent_per_second);
}

void main() {
  uint slot = work_item();
  if (slot >= capacity) return;
  vec4 place = places[slot];
#if SPLATS
  if (place.w > 0.0) splat(slot, place);
#endif
#if STEPS
  uint nth = slot >= births.y ? slot - births.y : slot + capacity - births.y;
  if (nth < births.x) {
    store(slot, newborn(nth));
  } else if (place.w > 0.0) {
    vec4 velocity = velocities[slot];
    Motion p = Motion(place.xyz, 1.0 - place.w, velocity.xyz, velocity.w);
    advance(p);
    store(slot, p);
  }
#endif
}
