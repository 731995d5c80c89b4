// The fused kernel: it splats a slot's particle, steps it, and gives the slot to a birth that is due.
//
// EVENT_LANES is an expression of `trigger`: its place among those that somebody listens to, or -1.
#include "engine/splats.cl"
#include "particles/births.cl"

// Each slot has room for one event of each trigger, which keeps their order repeatable.
typedef struct {
  global Event* events;
  global uint* raised;
  size_t lane_length;
  uint instance_id;
} EventSlots;

int event_lane(int trigger) {
  return EVENT_LANES;
}

void raise_event(EventSlots slots, int trigger, const Particle* particle, float3 extra, uint tick) {
  if (event_lane(trigger) < 0) return;
  const size_t index = event_lane(trigger) * slots.lane_length;
  const Event event = {(float4)(world_position(particle), particle->shade),
                       (float4)(world_vector(particle, particle->velocity), 0),
                       (float4)(world_vector(particle, extra), 0),
                       tick,
                       slots.instance_id,
                       trigger,
                       0};
  slots.events[index] = event;
  slots.raised[index] = 1;
}

// Takes a particle over one step, and raises its events. It moves on past its death, to be wound back for the
// picture.
void advance(Particle* particle, const Forces* forces, EventSlots slots, INPUTS) {
  const uint start = particle->tick;
  const uint end = start + TICKS_PER_STEP;
  const int age = (int)(start - particle->born);
  const int remaining = particle->life - age;
  const bool is_first_step = age < TICKS_PER_STEP;
  if (is_first_step) {
    Particle at_birth = *particle;
    integrate(&at_birth, forces, -age * SECONDS_PER_TICK);
    raise_event(slots, TRIGGER_BIRTH, &at_birth, 0, start + 1);
  }

  const float3 from = particle->position;
  Particle at_death = *particle;
  integrate(particle, forces, STEP_SECONDS);
  if (remaining <= TICKS_PER_STEP && event_lane(TRIGGER_DEATH) >= 0) {
    integrate(&at_death, forces, remaining * SECONDS_PER_TICK);
    apply_colliders(&at_death, 0, INPUT_NAMES);
    raise_event(slots, TRIGGER_DEATH, &at_death, 0, start + max(remaining, 1));
  }
  if (remaining <= 0) return;

  const Impact impact = apply_colliders(particle, forces, INPUT_NAMES);
  if (impact.happened) {
    Particle at_impact = *particle;
    at_impact.position = impact.position;
    raise_event(slots, TRIGGER_COLLISION, &at_impact, impact.normal, end);
  }
  if (remaining <= TICKS_PER_STEP) return;
  if (particle->killed) {
    raise_event(slots, TRIGGER_DEATH, particle, 0, end);
  } else {
    raise_event(slots, TRIGGER_TRAIL, particle, particle->position - from, end);
  }
}

void splat(Particle* shown, global const Batch* batch, global ulong* sums, global ulong* spill, INPUTS) {
  const Projected at = project(view, world_position(shown));
  if (!at.is_inside) return;
  if (has_depth(view) && (at.depth - depth_at(view, depth, at.pixel)) * view->depth_sign > 0) return;
  const float4 color = look_of(shown, batch, INPUT_NAMES).color;
  add_splat(sums, spill, at.pixel.y * view->width + at.pixel.x, color.xyz * color.w,
            random_of(shown->seed + shown->tick, DITHER_STREAM));
}

kernel void step_particles(Launch launch, global float4* stream, global uint* pool, global Tally* tally,
                           global ulong* sums, global ulong* spill, global Event* events, global uint* raised,
                           uint lane_length, global const Event* parent_events,
                           global const uint* parent_order, KERNEL_INPUTS) {
  const ViewConstants* view = &view_constants;
  global const Batch* batch = batch_at(stream, &launch, get_global_id(1));
  const uint index = get_global_id(0);
  const bool only_births = launch.flags & LAUNCH_ONLY_BIRTH_SLOTS;
  uint slot = wrapped(batch->head + index, launch.capacity);
  if (only_births ? index >= batch->births : !find_window_slot(&launch, batch, index, &slot)) return;

  const size_t in_pool = pool_slot(&launch, batch, slot);
  global uint* stored = stored_words(pool, in_pool, WORDS);
  Particle particle = load_particle(&launch, batch, stored, slot);
  const bool steps = launch.flags & LAUNCH_STEP;
  bool splats = HAS_SPLATS && (launch.flags & LAUNCH_SPLAT) && !batch->is_unshown &&
                is_alive(particle.born, particle.life, launch.shown_tick);
  // One that died in the step of its birth still has its events to raise.
  const bool moves =
      steps && is_alive(particle.born, max(particle.life, (int)TICKS_PER_STEP), launch.state_tick);

  Particle shown = particle;
  if (moves || splats) {
    Forces forces = {(float3)(0), 0, STEP_SECONDS};
    if (moves || launch.state_tick != launch.shown_tick)
      forces = forces_on(&particle, STEP_SECONDS, INPUT_NAMES);
    if (splats) shown = shown_particle(shown, &forces, &launch, batch, INPUT_NAMES);
    if (moves) {
      const EventSlots slots = {events + in_pool, raised + in_pool, lane_length, batch->instance_id};
      advance(&particle, &forces, slots, INPUT_NAMES);
      store_particle(&particle, stored, false);
    }
  }
  const bool is_gone = steps && (!moves || particle.killed);
  if (is_gone && particle.born != NEVER_BORN) stored[BORN_WORD * TILE] = NEVER_BORN;

  const uint nth = wrapped(slot + launch.capacity - batch->head, launch.capacity);
  if ((launch.flags & LAUNCH_BIRTHS) && nth < batch->births) {
    const Birth birth =
        IS_SUB_EMITTER
            ? triggered_birth(parent_events + parent_order[batch->first_run + nth / (uint)EMITTER_COUNT],
                              nth % (uint)EMITTER_COUNT, (uint)EMITTER_COUNT)
            : scheduled_birth((global const BirthRun*)(stream + batch->first_run), nth);
    if (!is_gone && particle.born != NEVER_BORN && (int)(birth.tick - particle.born) < particle.life) {
      add_wide(&tally->dropped, 1);
      splats &= !only_births;
    } else {
      Particle newborn = give_birth(birth, &launch, batch, slot,
                                    launch.state_tick + (steps ? TICKS_PER_STEP : 0), INPUT_NAMES);
      newborn.starts_ribbon = nth < batch->unjoined;
      store_particle(&newborn, stored, true);
    }
  }

  // Last, because it waits for its atomic's answer.
  if (splats) splat(&shown, batch, sums, spill, INPUT_NAMES);
}
