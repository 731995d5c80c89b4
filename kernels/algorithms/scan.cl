// Reduction and scan: fold_blocks, then one of the kernels here.

#define PASTE(a, b) a##b
#define JOIN(a, b) PASTE(a, b)
#define TERM JOIN(as_, T)

#include "algorithms/fold.cl"

// For one group.
GROUP_KERNEL void finish_reduction(global const uint* totals, uint blocks, global uint* result,
                                   uint result_index) {
  local T space[SCAN_SPACE];
  const T total = fold_totals((global const T*)totals, blocks, space);
  if (ITEM == 0) result[result_index] = as_uint(total);
}

// scan_tile writes the scan of one tile, continuing from `carry`, and returns the tile's own total.
#if GROUP_SIZE == 1

// In one stream, eight lanes at a time: staging would leave a CPU's memory idle while it adds.
T scan_tile(global const T* from, global T* to, uint size, uint inclusive, T carry, local T* staged,
            local T* space) {
  typedef JOIN(T, 8) Lanes;
  const Lanes none = (Lanes)((T)(IDENTITY));
  Lanes so_far = none;
  for (uint k = 0; k < size / 8; ++k) {
    Lanes lanes = vload8(k, from);
    lanes = COMBINE((Lanes)(none.s0, lanes.s012, lanes.s3456), lanes);
    lanes = COMBINE((Lanes)(none.s01, lanes.s01, lanes.s2345), lanes);
    lanes = COMBINE((Lanes)(none.lo, lanes.lo), lanes);
    const Lanes own = inclusive ? lanes : (Lanes)(none.s0, lanes.s012, lanes.s3456);
    vstore8(COMBINE((Lanes)(carry), COMBINE(so_far, own)), k, to);
    so_far = COMBINE(so_far, lanes.s77777777);
  }
  T sum = so_far.s0;
  for (uint i = size / 8 * 8; i < size; ++i) {
    const T before = sum;
    sum = COMBINE(sum, from[i]);
    to[i] = COMBINE(carry, inclusive ? sum : before);
  }
  return sum;
}

#else

T scan_tile(global const T* from, global T* to, uint size, uint inclusive, T carry, local T* staged,
            local T* space) {
  uint words[ITEMS];
  load_striped(words, (global const uint*)from, size);
  FOR_EACH_ITEM(k) staged[STRIPED(k)] = STRIPED(k) < size ? TERM(words[k]) : (T)(IDENTITY);
  sync_group();

  T run[ITEMS + 1];
  run[0] = IDENTITY;
  FOR_EACH_ITEM(k) run[k + 1] = COMBINE(run[k], staged[BLOCKED(k)]);
  const Scanned runs = scan_group(run[ITEMS], space);
  const T before = COMBINE(carry, runs.before);
  FOR_EACH_ITEM(k) staged[BLOCKED(k)] = COMBINE(before, inclusive ? run[k + 1] : run[k]);
  sync_group();

  store_striped((global uint*)to, (local const uint*)staged, size);
  return runs.total;
}

#endif

// `output` may be `input`.
GROUP_KERNEL void scan_blocks(global const uint* input, global uint* output, uint inclusive,
                              global const uint* totals, global uint* total, uint total_index,
                              COUNT_PARAMETERS) {
  local T staged[TILE];
  local T space[SCAN_SPACE];
  const uint count = COUNT;
  const Block block = own_block(count);
  if (is_idle(block)) return;

  T carry = fold_totals((global const T*)totals, GROUP, space);
  for (uint first = block.begin; first < block.end; first += TILE) {
    const T own = scan_tile((global const T*)input + first, (global T*)output + first,
                            tile_size(block, first), inclusive, carry, staged, space);
    carry = COMBINE(carry, own);
  }
  publish(carry, block, count, total + total_index);
}
