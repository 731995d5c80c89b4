// Prefix sums within a work group, of the type T under COMBINE. They are of uint under + unless the host
// says.

#include "algorithms/tiles.cl"

#ifndef T
#define T uint
#define COMBINE SUM
#define IDENTITY 0
#endif
#define SUM(a, b) ((a) + (b))

#define SCAN_SPACE (2 * GROUP_SIZE)

typedef struct {
  T before;  // Of the work items before this one.
  T total;
} Scanned;

// Hillis and Steele's scan, four terms a step. It ends in a barrier, so `space` is free again.
Scanned scan_group(T own, local T* space) {
  uint from = 0;
  space[ITEM] = own;
  sync_group();
  UNROLLED for (uint step = 1; step < GROUP_SIZE; step *= 4) {
    UNROLLED for (uint back = step; back < 4 * step; back += step) {
      if (ITEM >= back) own = COMBINE(space[from + ITEM - back], own);
    }
    from = GROUP_SIZE - from;
    space[from + ITEM] = own;
    sync_group();
  }
  const Scanned scanned = {ITEM == 0 ? (T)(IDENTITY) : space[from + ITEM - 1], space[from + GROUP_SIZE - 1]};
  sync_group();
  return scanned;
}

T fold_totals(global const T* totals, uint count, local T* space) {
  T own = IDENTITY;
  for (uint i = ITEM; i < count; i += GROUP_SIZE) own = COMBINE(own, totals[i]);
  return scan_group(own, space).total;
}
