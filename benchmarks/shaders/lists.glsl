// The buffers of `typical`. Each emitter has three elements of `counts`: a draw command for each alive list,
// then the length of its dead list.
struct Particle {
  vec4 position_and_spent;
  vec4 velocity_and_rate;
  vec4 color;
  vec4 size_and_rotation;
};
layout(std430, binding = 0) restrict buffer Particles { Particle particles[]; };
layout(std430, binding = 1) restrict buffer Alive { uint alive[]; };
layout(std430, binding = 2) restrict buffer NextAlive { uint next_alive[]; };
layout(std430, binding = 3) restrict buffer Dead { uint dead[]; };
layout(std430, binding = 4) restrict buffer Counts { uvec4 counts[]; };
