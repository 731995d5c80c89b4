// Turns the particles in view into the records that GL draws. WRITE_RECORD fills RECORD_FLOATS floats.
#include "particles/emitter.cl"

// A particle in world space. For a ribbon, `tangent` runs along its strand.
typedef struct {
  Particle particle;
  Look look;
  float3 position;
  float3 velocity;
  float3 tangent;
} Drawn;

bool load_drawn(Drawn* drawn, const Launch* launch, global const Batch* batch, global uint* pool, uint slot,
                INPUTS) {
  if (!load_shown(&drawn->particle, launch, batch, pool, slot, INPUT_NAMES)) return false;
  drawn->look = look_of(&drawn->particle, batch, INPUT_NAMES);
  drawn->position = world_position(&drawn->particle);
  drawn->velocity = world_vector(&drawn->particle, drawn->particle.velocity);
  return true;
}

// The strand's next younger or older particle, if the ribbon joins the two.
bool load_neighbour(Drawn* other, const Drawn* drawn, bool younger, const Launch* launch,
                    global const Batch* batch, global uint* pool, uint* slot, INPUTS) {
  *slot = wrapped(*slot + (younger ? launch->strands : launch->capacity - launch->strands), launch->capacity);
  if (!load_drawn(other, launch, batch, pool, *slot, INPUT_NAMES)) return false;
  const Particle* young = younger ? &other->particle : &drawn->particle;
  const Particle* old = younger ? &drawn->particle : &other->particle;
  return (int)(young->born - old->born) >= 0 && !young->starts_ribbon;
}

// A key is 0 for a slot that is not drawn. The others order by distance from the camera.
kernel void mark_visible(Launch launch, global float4* stream, global uint* pool, Culling culling,
                         global uint* keys, KERNEL_INPUTS) {
  OPEN_INPUTS;
  global const Batch* batch = batch_at(stream, &launch, get_global_id(1));
  const uint index = get_global_id(0);
  if (index >= culling.window) return;
  Drawn drawn;
  Drawn next;
  uint slot;
  uint key = 0;
  bool exists = find_window_slot(&launch, batch, index, &slot) &&
                load_drawn(&drawn, &launch, batch, pool, slot, INPUT_NAMES);
  if (IS_RIBBON && exists)
    exists = load_neighbour(&next, &drawn, true, &launch, batch, pool, &slot, INPUT_NAMES);
  if (exists) {
    float reach = drawn.look.size * culling.reach_per_size + length(drawn.velocity) * culling.reach_per_speed;
    if (IS_RIBBON) reach += distance(drawn.position, next.position) + next.look.size;
    const float4 point = (float4)(drawn.position, 1);
    bool is_visible = true;
    for (int side = 0; side < 4; ++side) is_visible &= dot(culling.planes[side], point) >= -reach;
    if (is_visible) key = ordered_bits(dot(culling.depth_plane, point));
  }
  keys[get_global_id(1) * culling.window + index] = key;
}

// The list starts with the two indirect commands that `Exported` describes.
kernel void write_records(Launch launch, global float4* stream, global uint* pool, Culling culling,
                          global const uint* order, global const uint* count, global uint4* list,
                          KERNEL_INPUTS) {
  OPEN_INPUTS;
  const uint index = get_global_id(0);
  if (index == 0) {
    list[0] = (uint4)(*count, 1, 0, 0);
    list[1] = (uint4)(culling.vertices_per_record, *count, 0, 0);
  }
  if (index >= *count) return;

  global const Batch* batch = batch_at(stream, &launch, order[index] / culling.window);
  Drawn drawn;
  Drawn next;
  uint slot;
  find_window_slot(&launch, batch, order[index] % culling.window, &slot);
  load_drawn(&drawn, &launch, batch, pool, slot, INPUT_NAMES);
  if (IS_RIBBON) {
    // Both segments at a joint work out the same tangent, so they meet with no gap.
    Drawn beyond;
    uint other = slot;
    load_neighbour(&next, &drawn, true, &launch, batch, pool, &slot, INPUT_NAMES);
    drawn.tangent =
        next.position - (load_neighbour(&beyond, &drawn, false, &launch, batch, pool, &other, INPUT_NAMES)
                             ? beyond.position
                             : drawn.position);
    next.tangent =
        (load_neighbour(&beyond, &next, true, &launch, batch, pool, &slot, INPUT_NAMES) ? beyond.position
                                                                                        : next.position) -
        drawn.position;
  }
  drawn.particle.stream = AXIS_STREAM;
  global float* record = (global float*)(list + 4) + (size_t)index * RECORD_FLOATS;
  WRITE_RECORD
}
