#include "particles/emitter.cl"

// When a birth is due and, for a sub-emitter, where: in world space, and how fast that place moves.
typedef struct {
  float3 position;
  float3 velocity;
  float shade;
  uint tick;
} Birth;

Birth scheduled_birth(global const BirthRun* run, uint index) {
  for (; index >= run->count; ++run) index -= run->count;
  const Birth birth = {(float3)(0), (float3)(0), 0,
                       (uint)((run->first_time + index * run->interval + UINT_MAX) >> 32)};
  return birth;
}

// A trail's births are spread along the step.
Birth triggered_birth(global const Event* event, uint index, uint per_event) {
  const float back = event->trigger == TRIGGER_TRAIL ? (index + 0.5f) / per_event : 0;
  const Birth birth = {event->position.xyz - event->extra.xyz * back, event->velocity.xyz, event->position.w,
                       event->tick - min((uint)(back * TICKS_PER_STEP), TICKS_PER_STEP - 1u)};
  return birth;
}

// The new particle at `tick`, the end of its first step. It meets colliders from the next step on, so that
// its path does not depend on the frame in which it was made.
INLINE Particle give_birth(Birth birth, const Launch* launch, global const Batch* batch, uint slot, uint tick,
                           INPUTS) {
  const uint born = birth.tick == NEVER_BORN ? birth.tick - 1 : birth.tick;
  Particle newborn = blank_particle(launch, batch, slot, born, born);
  Particle* particle = &newborn;
  Spawn spawn;
  SHAPE
  const float3 offset = EMITTER_POSITION + spawn.position;
  const float3 velocity = EMITTER_VELOCITY + spawn.direction * EMITTER_SPEED;

  Pose source = pose_at(launch, batch, born);
  if (IS_SUB_EMITTER) {
    source.position_and_scale.xyz = birth.position;
    if (HAS_PALETTE) particle->shade = birth.shade;
  } else {
    birth.velocity =
        (point_to_world(batch->to, offset) - point_to_world(batch->from, offset)) * launch->path_per_second;
  }
  const float3 inherited = birth.velocity * EMITTER_INHERIT_VELOCITY;
  if (IS_LOCAL) {
    particle->position =
        offset + (IS_SUB_EMITTER ? point_to_local(particle->space, birth.position) : (float3)(0));
    particle->velocity = velocity + vector_to_local(particle->space, inherited);
  } else {
    particle->position = point_to_world(source, offset);
    particle->velocity = vector_to_world(source, velocity) + inherited;
  }
  INITIALIZERS

  const Forces forces = forces_on(particle, (int)(tick - born) * SECONDS_PER_TICK, INPUT_NAMES);
  integrate(particle, &forces, forces.seconds);
  return newborn;
}
