// The physics of fountain.hpp. It draws the same random numbers as Baton, so that pictures can be compared.
layout(local_size_x = 256) in;
layout(location = 1) uniform vec4 colors[3];
layout(location = 4) uniform vec2 drag_and_bounce;
layout(location = 5) uniform uvec4 births;  // how many, the first one's slot, the seed, the step's last tick
layout(location = 6) uniform uvec4 times;   // of the first birth and between births, as low and high words
layout(location = 7) uniform vec4 path[2];
layout(location = 9) uniform vec4 lifetime_and_speed;
layout(location = 10) uniform vec4 velocity_and_radius;
layout(location = 11) uniform uint capacity;
layout(location = 16) uniform uint shared_life_bits;  // with these, neighbouring slots die together

const vec3 gravity = vec3(0.0, -9.81, 0.0);
const float step_seconds = 1.0 / 60.0;

struct Motion {
  vec3 position;
  float spent;  // the share of its life
  vec3 velocity;
  float spent_per_second;
};

uint work_item() {
  return gl_GlobalInvocationID.x + gl_GlobalInvocationID.y * gl_NumWorkGroups.x * gl_WorkGroupSize.x;
}

uint hash(uint x) {
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}

float random(uint seed, uint stream) {
  return float(hash(seed + stream * 0x9E3779B9u) >> 8) / 16777216.0;
}

void integrate(inout Motion p, float seconds) {
  float z = drag_and_bounce.x * seconds;
  float bend = 0.5 + z * (-1.0 / 6.0 + z / 24.0);
  vec3 change = (gravity - drag_and_bounce.x * p.velocity) * seconds;
  p.position += (p.velocity + change * bend) * seconds;
  p.velocity += change * (1.0 - z * bend);
  p.spent += seconds * p.spent_per_second;
}

void advance(inout Motion p) {
  integrate(p, step_seconds);
  if (p.position.y >= 0.0) return;
  float sinking = -p.velocity.y;
  float impact = sqrt(max(sinking * sinking - 2.0 * gravity.y * p.position.y, 0.0));
  float since = min(-2.0 * p.position.y / (sinking + impact), 2.0 * step_seconds);
  float rising = drag_and_bounce.y * impact + gravity.y * since;
  p.position.y = max((drag_and_bounce.y * impact + rising) * 0.5 * since, 0.0);
  p.velocity.y = p.position.y > 0.0 ? rising : 0.0;
}

// The step's nth birth, at the end of the step.
Motion newborn(uint nth) {
  uint high, low, carry;
  umulExtended(nth, times.z, high, low);
  low = uaddCarry(low, times.x, carry);
  uint born = high + carry + nth * times.w + times.y + uint(low != 0);
  if (born == 0) born -= 1;
  uint slot = (births.y + nth) % capacity;
  uint seed = slot ^ (born + births.z) * 0x85EBCA6Bu;
  uint life_seed = (slot | shared_life_bits) ^ ((born | shared_life_bits) + births.z) * 0x85EBCA6Bu;

  float height = 2.0 * random(seed, 0x10000) - 1.0;
  float turn = 6.28318531 * random(seed, 0x10001) - 3.14159265;
  vec3 direction = vec3(vec2(cos(turn), sin(turn)) * sqrt(1.0 - height * height), height).xzy;
  float left = float(births.w - born) / 2048.0;
  Motion p;
  p.position = mix(path[1].xyz, path[0].xyz, left) +
               direction * velocity_and_radius.w * pow(random(seed, 0x10002), 1.0 / 3.0);
  p.velocity =
      velocity_and_radius.xyz + direction * mix(lifetime_and_speed.z, lifetime_and_speed.w, random(seed, 0));
  p.spent = 0.0;
  p.spent_per_second = 1.0 / mix(lifetime_and_speed.x, lifetime_and_speed.y, random(life_seed, 0x8000));
  integrate(p, left * step_seconds);
  return p;
}

vec4 color_at(float spent) {
  return spent < 0.5 ? mix(colors[0], colors[1], 2.0 * spent) : mix(colors[1], colors[2], 2.0 * spent - 1.0);
}
