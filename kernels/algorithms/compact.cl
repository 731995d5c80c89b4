// Compaction: fold_blocks counts what each block keeps, then compact_blocks moves it.
// The host puts `uint keeps(uint word)`, which gives 0 or 1, before this file.

#define TERM keeps

#include "algorithms/fold.cl"

// Writes `values[i]`, or `i` itself, for each `i` at which `tested` passes.
GROUP_KERNEL void compact_blocks(global const uint* tested, global const uint* values, uint writes_indices,
                                 global uint* output, global const uint* totals, global uint* kept,
                                 uint kept_index, COUNT_PARAMETERS) {
  local uchar passes[TILE];
  local ushort kept_slots[TILE];
  local uint space[SCAN_SPACE];
  const uint count = COUNT;
  const Block block = own_block(count);
  if (is_idle(block)) return;

  uint written = fold_totals(totals, GROUP, space);
  for (uint first = block.begin; first < block.end; first += TILE) {
    const uint size = tile_size(block, first);
    uint words[ITEMS];
    load_striped(words, tested + first, size);
    FOR_EACH_ITEM(k) passes[STRIPED(k)] = STRIPED(k) < size ? keeps(words[k]) : 0;
    sync_group();

    uint own = 0;
    FOR_EACH_ITEM(k) own += passes[BLOCKED(k)];
    const Scanned runs = scan_group(own, space);
    const uint end = runs.before + own;
    uint next = runs.before;
    FOR_EACH_ITEM(k) {
      // A dropped slot is overwritten by the next, which spares a CPU a branch that it cannot predict.
      if (GROUP_SIZE == 1 || next < end) kept_slots[next] = BLOCKED(k);
      next += passes[BLOCKED(k)];
    }
    sync_group();

    for (uint i = ITEM; i < runs.total; i += GROUP_SIZE) {
      const uint index = first + kept_slots[i];
      (output + written)[i] = writes_indices ? index : values[index];
    }
    written += runs.total;
  }
  publish(written, block, count, kept + kept_index);
}
