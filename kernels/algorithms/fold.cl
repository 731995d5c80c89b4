// The first launch of a reduction, scan or compaction. The including file defines TERM(word).

#include "algorithms/group_scan.cl"

// Leaves each block's total in `totals`, and after them the count: the next launch reads that copy, and so is
// free to write its result over the caller's counter.
GROUP_KERNEL void fold_blocks(global const uint* input, global uint* totals, COUNT_PARAMETERS) {
  local T space[SCAN_SPACE];
  const uint count = COUNT;
  const Block block = block_at(GROUP_FROM_END, count);

  // Separate sums vectorise, and lose less to rounding than one.
  T sums[ITEMS];
  FOR_EACH_ITEM(k) sums[k] = IDENTITY;
  for (uint first = block.begin; first < block.end; first += TILE) {
    const uint size = tile_size(block, first);
    uint words[ITEMS];
    load_striped(words, input + first, size);
    FOR_EACH_ITEM(k) sums[k] = COMBINE(sums[k], STRIPED(k) < size ? TERM(words[k]) : (T)(IDENTITY));
  }
  T own = IDENTITY;
  FOR_EACH_ITEM(k) own = COMBINE(own, sums[k]);

  const T total = scan_group(own, space).total;
  if (ITEM == 0) totals[GROUP_FROM_END] = as_uint(total);
  if (ITEM == 0 && GROUP == 0) totals[GROUPS] = count;
}

// Writes the grand total, from the group that holds the end of the input.
void publish(T total, Block block, uint count, global uint* destination) {
#if GROUP_SIZE > 1
  // A lone group reads the caller's counter itself, and that may be the destination.
  barrier(CLK_GLOBAL_MEM_FENCE);
#endif
  if (ITEM == 0 && block.end == count) *destination = as_uint(total);
}
