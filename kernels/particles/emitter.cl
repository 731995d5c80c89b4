// The template of an emitter's program. The generator defines these before it:
//
//   SHAPE, INITIALIZERS, FORCES, COLLIDERS, APPEARANCE   calls to the emitter's modifiers
//   EXTRA_INPUTS, EXTRA_INPUT_NAMES                      their buffers and images
//   EMITTER_*                                            expressions for the emitter's own keys
//   WORDS, LOAD_EXTRAS, STORE_EXTRAS, STORE_AT_BIRTH     what a particle stores
//   IS_*, HAS_*                                          switches, so that what is not used costs nothing
#include "particles/motion.cl"

#define INPUTS \
  const HotValues *hot, constant float4 *values, const ViewConstants *view, READ_PICTURE depth EXTRA_INPUTS
#define INPUT_NAMES hot, values, view, depth EXTRA_INPUT_NAMES
#define KERNEL_INPUTS \
  HotValues hot_values, constant float4 *values, ViewConstants view_constants, READ_PICTURE depth EXTRA_INPUTS
#define OPEN_INPUTS                   \
  const HotValues* hot = &hot_values; \
  const ViewConstants* view = &view_constants
#define STEP_SECONDS (1.0f / STEPS_PER_SECOND)

#define LOAD(word) as_float(load_word(stored, word))
#define STORE(word, value) store_word(stored, word, as_uint(value))

INLINE void set_time(Particle* particle, const Launch* launch, global const Batch* batch, uint tick) {
  particle->tick = tick;
  particle->age = (int)(tick - particle->born) * SECONDS_PER_TICK;
  particle->instance = IS_LOCAL ? identity_pose() : pose_at(launch, batch, tick);
  particle->space = IS_LOCAL ? pose_at(launch, batch, tick) : identity_pose();
}

INLINE Particle blank_particle(const Launch* launch, global const Batch* batch, uint slot, uint born,
                               uint tick) {
  Particle particle = {(float3)(0)};
  particle.born = born;
  particle.seed = seed_of(batch, IS_RIBBON ? launch->strands : 0, slot, born);
  particle.life = life_in_ticks(launch, batch, IS_RIBBON ? launch->strands : 0, slot, born);
  particle.lifetime = particle.life * SECONDS_PER_TICK;
  particle.shade = random_of(particle.seed, SHADE_STREAM);
  set_time(&particle, launch, batch, tick);
  return particle;
}

INLINE Particle load_particle(const Launch* launch, global const Batch* batch, global const uint* stored,
                              uint slot, uint born) {
  Particle loaded = blank_particle(launch, batch, slot, born, launch->state_tick);
  Particle* particle = &loaded;
  load_motion(launch, IS_COMPACT, stored, &particle->position, &particle->velocity);
  LOAD_EXTRAS
  return loaded;
}

INLINE void store_particle(const Particle* particle, const Launch* launch, global uint* stored, bool is_new) {
  if (IS_COMPACT) {
    if (!store_compact_motion(launch, stored, particle->position, particle->velocity,
                              hash_uint(~particle->seed + (is_new ? 0 : launch->state_tick)))) {
      store_word(stored, BORN_WORD, NEVER_BORN);
      return;
    }
  } else {
    store_words(stored, POSITION_WORD, as_uint3(particle->position));
    if (HAS_FORCES || HAS_COLLIDERS || is_new)
      store_words(stored, VELOCITY_WORD, as_uint3(particle->velocity));
  }
  STORE_EXTRAS
  if (!is_new) return;
  store_word(stored, BORN_WORD, particle->born);
  STORE_AT_BIRTH
}

float3 world_position(const Particle* particle) {
  return IS_LOCAL ? point_to_world(particle->space, particle->position) : particle->position;
}

float3 world_vector(const Particle* particle, float3 vector) {
  return IS_LOCAL ? vector_to_world(particle->space, vector) : vector;
}

// Taken half way along the step. That makes it the leapfrog method, under which orbits keep their energy.
INLINE Forces forces_on(Particle* particle, float seconds, INPUTS) {
  Forces sum = {(float3)(0), 0, seconds};
  Forces* forces = &sum;
  const float3 start = particle->position;
  particle->position += particle->velocity * (0.5f * seconds);
  FORCES
  particle->position = start;
  return sum;
}

INLINE Impact apply_colliders(Particle* particle, const Forces* forces, INPUTS) {
  Impact first = {(float3)(0), (float3)(0), false};
  Impact* impact = &first;
  Contact contact;
  COLLIDERS
  return first;
}

// The stored state is ahead of the picture by up to a step, so the picture's particle is wound back from it.
INLINE Particle shown_particle(Particle particle, const Forces* forces, const Launch* launch,
                               global const Batch* batch, INPUTS) {
  const int lag = (int)(launch->state_tick - launch->shown_tick);
  const bool has_never_collided = launch->state_tick - particle.born < TICKS_PER_STEP;
  const float3 velocity = particle.velocity;
  if (lag != 0) integrate(&particle, forces, -lag * SECONDS_PER_TICK);
  set_time(&particle, launch, batch, launch->shown_tick);
  if (HAS_COLLIDERS && (lag != 0 || has_never_collided) &&
      apply_colliders(&particle, 0, INPUT_NAMES).happened)
    particle.velocity = velocity;
  return particle;
}

INLINE Look look_of(Particle* particle, global const Batch* batch, INPUTS) {
  const float life = life_of(particle);
  Look result;
  Look* look = &result;
  look->color = sample_hot_keys(&hot->color, EMITTER_COLOR, life) * batch->tint;
  if (HAS_PALETTE) look->color *= sample_hot_keys(&hot->palette, EMITTER_PALETTE, particle->shade);
  look->size = EMITTER_SIZE * sample_keys(EMITTER_SIZE_OVER_LIFE, life).x * batch->to.position_and_scale.w;
  look->rotation = radians(EMITTER_ROTATION +
                           EMITTER_SPIN * particle->lifetime * integrate_keys(EMITTER_SPIN_OVER_LIFE, life));
  APPEARANCE
  return result;
}

// False if the slot holds no particle at the time shown.
INLINE bool load_shown(Particle* shown, const Launch* launch, global const Batch* batch, global uint* pool,
                       uint slot, INPUTS) {
  global const uint* stored = stored_words(pool, launch, batch->ring, slot, WORDS);
  Particle particle = load_particle(launch, batch, stored, slot, load_word(stored, BORN_WORD));
  if (!is_alive(particle.born, particle.life, launch->shown_tick)) return false;
  Forces forces = {(float3)(0), 0, STEP_SECONDS};
  Particle probe = particle;
  if (launch->state_tick != launch->shown_tick) forces = forces_on(&probe, STEP_SECONDS, INPUT_NAMES);
  *shown = shown_particle(particle, &forces, launch, batch, INPUT_NAMES);
  return true;
}

kernel void sample_particles(Launch launch, global float4* stream, global uint* pool, global Sample* samples,
                             KERNEL_INPUTS) {
  OPEN_INPUTS;
  global const Batch* batch = batch_at(stream, &launch, get_global_id(1));
  Sample sample = {(float4)(0), (float4)(0)};
  Particle shown;
  uint slot;
  if (find_window_slot(&launch, batch, get_global_id(0), &slot) &&
      load_shown(&shown, &launch, batch, pool, slot, INPUT_NAMES)) {
    sample.position_and_age = (float4)(world_position(&shown), shown.age);
    sample.velocity_and_lifetime = (float4)(world_vector(&shown, shown.velocity), shown.lifetime);
  }
  samples[get_global_id(1) * get_global_size(0) + get_global_id(0)] = sample;
}
