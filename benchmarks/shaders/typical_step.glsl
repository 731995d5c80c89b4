layout(location = 0) uniform uvec3 emitter;  // its first count, its first slot, the live side

void keep(uint slot, Motion p) {
  particles[slot].position_and_spent = vec4(p.position, p.spent);
  particles[slot].velocity_and_rate = vec4(p.velocity, p.spent_per_second);
  particles[slot].color = color_at(p.spent);
  next_alive[emitter.y + atomicAdd(counts[emitter.x + 1 - emitter.z].x, 1)] = slot;
}

void main() {
  uint index = work_item();
#ifdef EMIT
  if (index == 0) counts[emitter.x + emitter.z].x = 0;
  if (index >= births.x) return;
  uint slot = dead[emitter.y + atomicAdd(counts[emitter.x + 2].x, 0xFFFFFFFFu) - 1];
  particles[slot].size_and_rotation = vec4(0.1, 0.1, 0.0, 0.0);
  keep(slot, newborn(index));
#else
  if (index >= counts[emitter.x + emitter.z].x) return;
  uint slot = alive[emitter.y + index];
  vec4 first = particles[slot].position_and_spent;
  vec4 second = particles[slot].velocity_and_rate;
  Motion p = Motion(first.xyz, first.w, second.xyz, second.w);
  advance(p);
  if (p.spent < 1.0) {
    keep(slot, p);
  } else {
    dead[emitter.y + atomicAdd(counts[emitter.x + 2].x, 1)] = slot;
  }
#endif
}
