// The template of an emitter's program. The generator defines these before it:
//
//   SHAPE, INITIALIZERS, FORCES, COLLIDERS, APPEARANCE   calls to the emitter's modifiers
//   EXTRA_INPUTS, EXTRA_INPUT_NAMES                      their buffers and images
//   EMITTER_*                                            expressions for the emitter's own keys
//   WORDS, LOAD_EXTRAS, STORE_EXTRAS, STORE_AT_BIRTH     what a particle stores
//   IS_LOCAL, IS_RIBBON, IS_SUB_EMITTER, HAS_*           switches, so that what is not used costs nothing
#include "particles/motion.cl"

#define INPUTS constant float4 *values, const ViewConstants *view, READ_PICTURE depth EXTRA_INPUTS
#define INPUT_NAMES values, view, depth EXTRA_INPUT_NAMES
#define KERNEL_INPUTS constant float4 *values, ViewConstants view_constants, READ_PICTURE depth EXTRA_INPUTS
#define STEP_SECONDS (1.0f / STEPS_PER_SECOND)

#define LOAD(word) as_float(stored[(word) * TILE])
#define STORE(word, value) stored[(word) * TILE] = as_uint(value)

void store_float3(global uint* stored, uint word, float3 value) {
  STORE(word, value.x);
  STORE(word + 1, value.y);
  STORE(word + 2, value.z);
}

void set_time(Particle* particle, const Launch* launch, global const Batch* batch, uint tick) {
  particle->tick = tick;
  particle->age = (int)(tick - particle->born) * SECONDS_PER_TICK;
  particle->instance = IS_LOCAL ? identity_pose() : pose_at(launch, batch, tick);
  particle->space = IS_LOCAL ? pose_at(launch, batch, tick) : identity_pose();
}

Particle blank_particle(const Launch* launch, global const Batch* batch, uint slot, uint born, uint tick) {
  Particle particle = {(float3)(0)};
  particle.born = born;
  particle.seed = seed_of(batch, IS_RIBBON ? launch->strands : 0, slot, born);
  particle.life = life_in_ticks(launch, particle.seed);
  particle.lifetime = particle.life * SECONDS_PER_TICK;
  particle.shade = random_of(particle.seed, SHADE_STREAM);
  set_time(&particle, launch, batch, tick);
  return particle;
}

Particle load_particle(const Launch* launch, global const Batch* batch, global const uint* stored,
                       uint slot) {
  Particle loaded = blank_particle(launch, batch, slot, stored[BORN_WORD * TILE], launch->state_tick);
  Particle* particle = &loaded;
  particle->position = load_float3(stored, POSITION_WORD);
  particle->velocity = load_float3(stored, VELOCITY_WORD);
  LOAD_EXTRAS
  return loaded;
}

void store_particle(const Particle* particle, global uint* stored, bool is_new) {
  store_float3(stored, POSITION_WORD, particle->position);
  if (HAS_FORCES || HAS_COLLIDERS || is_new) store_float3(stored, VELOCITY_WORD, particle->velocity);
  STORE_EXTRAS
  if (!is_new) return;
  stored[BORN_WORD * TILE] = particle->born;
  STORE_AT_BIRTH
}

float3 world_position(const Particle* particle) {
  return IS_LOCAL ? point_to_world(particle->space, particle->position) : particle->position;
}

float3 world_vector(const Particle* particle, float3 vector) {
  return IS_LOCAL ? vector_to_world(particle->space, vector) : vector;
}

// Taken half way along the step. That makes it the leapfrog method, under which orbits keep their energy.
Forces forces_on(Particle* particle, float seconds, INPUTS) {
  Forces sum = {(float3)(0), 0, seconds};
  Forces* forces = &sum;
  const float3 start = particle->position;
  particle->position += particle->velocity * (0.5f * seconds);
  FORCES
  particle->position = start;
  return sum;
}

Impact apply_colliders(Particle* particle, const Forces* forces, INPUTS) {
  Impact first = {(float3)(0), (float3)(0), false};
  Impact* impact = &first;
  COLLIDERS
  return first;
}

// The stored state is ahead of the picture by up to a step, so the picture's particle is wound back from it.
Particle shown_particle(Particle particle, const Forces* forces, const Launch* launch,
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

Look look_of(Particle* particle, global const Batch* batch, INPUTS) {
  const float life = life_of(particle);
  Look result;
  Look* look = &result;
  look->color = sample_keys(EMITTER_COLOR, life) * batch->tint;
  if (HAS_PALETTE) look->color *= sample_keys(EMITTER_PALETTE, particle->shade);
  look->size = EMITTER_SIZE * sample_keys(EMITTER_SIZE_OVER_LIFE, life).x * batch->to.position_and_scale.w;
  look->rotation = radians(EMITTER_ROTATION +
                           EMITTER_SPIN * particle->lifetime * integrate_keys(EMITTER_SPIN_OVER_LIFE, life));
  APPEARANCE
  return result;
}

// False if the slot holds no particle at the time shown.
bool load_shown(Particle* shown, const Launch* launch, global const Batch* batch, global uint* pool,
                uint slot, INPUTS) {
  Particle particle =
      load_particle(launch, batch, stored_words(pool, pool_slot(launch, batch, slot), WORDS), slot);
  if (!is_alive(particle.born, particle.life, launch->shown_tick)) return false;
  Forces forces = {(float3)(0), 0, STEP_SECONDS};
  Particle probe = particle;
  if (launch->state_tick != launch->shown_tick) forces = forces_on(&probe, STEP_SECONDS, INPUT_NAMES);
  *shown = shown_particle(particle, &forces, launch, batch, INPUT_NAMES);
  return true;
}

kernel void sample_particles(Launch launch, global float4* stream, global uint* pool, global Sample* samples,
                             KERNEL_INPUTS) {
  const ViewConstants* view = &view_constants;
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
