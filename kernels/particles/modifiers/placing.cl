#include "baton/noise.cl"
#include "particles/particle.cl"

// Relative to its instance.
float3 place_of(const Particle* particle) {
  return point_to_local(particle->instance, particle->position);
}

// How far along each axis noise has moved, if it drifts along its diagonal by `drift` units a second.
float noise_shift(const Particle* particle, float drift) {
  return NOISE_PERIOD * cycle(particle, drift / (NOISE_PERIOD * 1.7320508f));
}
