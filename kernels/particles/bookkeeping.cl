// Kernels that serve every emitter alike.
#include "engine/wide_atomics.cl"
#include "particles/pose.cl"
#include "particles/storage.cl"

// Empties the rings that are listed in the stream.
kernel void clear_rings(Launch launch, global const uint* stream, global uint* pool, global uint* heads) {
  const uint slot = get_global_id(0);
  if (slot >= launch.capacity) return;
  const uint ring = stream[launch.first_batch * 4 + get_global_id(1)];
  if (slot == 0) heads[ring] = 0;
  store_word(stored_words(pool, &launch, ring, slot, launch.words), BORN_WORD, NEVER_BORN);
}

uint count_below(global const uint* sorted, uint count, uint limit) {
  uint low = 0;
  while (low < count) {
    const uint middle = low + (count - low) / 2;
    if (sorted[middle] < limit) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

// Does for a sub-emitter's batches what the host does for others: says which births are due.
// `order` lists the parent's raised events, and a ring's events lie at `lane_start + ring *
// parent_ring_size`.
kernel void plan_triggered_births(Launch launch, global float4* stream, uint batch_count,
                                  global const uint* order, global const uint* event_count, uint lane_start,
                                  uint parent_ring_size, uint per_event, global uint* heads,
                                  global Tally* tally) {
  if (get_global_id(0) >= batch_count) return;
  global Batch* batch = batch_at(stream, &launch, get_global_id(0));
  const uint start = lane_start + batch->ring * parent_ring_size;
  const uint first = count_below(order, *event_count, start);
  const ulong due = (ulong)(count_below(order, *event_count, start + parent_ring_size) - first) * per_event;
  batch->first_run = first;
  batch->head = heads[batch->ring];
  batch->births = (uint)min(due, (ulong)launch.capacity);
  if (due == 0) return;
  heads[batch->ring] = wrapped(batch->head + batch->births, launch.capacity);
  add_wide(&tally->sub_emitter_births, due);
  add_wide(&tally->dropped, due - batch->births);
}

// Appends a step's events of one lane to those that will go to the host. It runs as one group.
kernel void report_events(global const Event* events, global const uint* order,
                          global const uint* event_count, uint lane_start, uint lane_length,
                          global Tally* tally) {
  global Event* reported = (global Event*)tally + 1;
  const uint first = count_below(order, *event_count, lane_start);
  const uint count = count_below(order, *event_count, lane_start + lane_length) - first;
  const uint before = tally->events;
  barrier(CLK_GLOBAL_MEM_FENCE);
  for (uint i = get_local_id(0); i < count && add_sat(before, i) < MOST_REPORTED_EVENTS;
       i += get_local_size(0))
    reported[before + i] = events[order[first + i]];
  if (get_local_id(0) == 0) tally->events = add_sat(before, count);
}

// Counts the live particles and finds their bounds.
kernel void take_census(Launch launch, global float4* stream, global uint* pool, int is_local,
                        global Tally* tally) {
  local uint sums[7];
  const uint item = get_local_id(0);
  if (item < 7) sums[item] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  global const Batch* batch = batch_at(stream, &launch, get_global_id(1));
  const float lag = (int)(launch.state_tick - launch.shown_tick) * SECONDS_PER_TICK;
  uint live = 0;
  float3 low = INFINITY;
  float3 high = -INFINITY;
  for (uint round = 0; round < SLOTS_PER_CENSUS_ITEM; ++round) {
    uint slot;
    if (!find_window_slot(&launch, batch,
                          (get_group_id(0) * SLOTS_PER_CENSUS_ITEM + round) * get_local_size(0) + item,
                          &slot))
      continue;
    global const uint* stored = stored_words(pool, &launch, batch->ring, slot, launch.words);
    const uint born = load_word(stored, BORN_WORD);
    if (!is_alive(born, life_in_ticks(&launch, batch, launch.strands, slot, born), launch.shown_tick))
      continue;
    float3 position;
    float3 velocity;
    load_motion(&launch, launch.compact_range != 0, stored, &position, &velocity);
    if (lag != 0) position -= velocity * lag;
    if (is_local) position = point_to_world(batch->to, position);
    low = fmin(low, position);
    high = fmax(high, position);
    ++live;
  }
  if (live != 0) {
    const float reaches[6] = {high.x, high.y, high.z, -low.x, -low.y, -low.z};
    for (int side = 0; side < 6; ++side) atomic_max(sums + side, ordered_bits(reaches[side]));
    atomic_add(sums + 6, live);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (sums[6] == 0) return;
  if (item < 6) atomic_max(tally->highest + item, sums[item]);
  if (item == 6) atomic_add(&tally->live, sums[6]);
}
