// The stable order of a tile of keys by an 8-bit digit. The including file defines DIGITS, Pass and digit_of.

#include "algorithms/group_scan.cl"

// An entry is a slot of the tile in its low 12 bits, under four bits that order_tile uses.
#define SLOT_BITS 12
#define slot_of(entry) ((entry) & ((1u << SLOT_BITS) - 1))

typedef union {
  ushort entries[TILE];
  uint counters[8 * GROUP_SIZE];
  uint8 counter_runs[GROUP_SIZE];
} TileOrder;

#if GROUP_SIZE == 1

// A lone work item meets the keys in order, so it can deal them out. This uses up `counts`, of each digit.
void order_tile(local TileOrder* order, local const uint* keys, uint size, Pass pass, local uint* counts,
                local uint* space) {
  for (uint digit = 0, start = 0; digit < DIGITS; ++digit) {
    const uint count = counts[digit];
    counts[digit] = start;
    start += count;
  }
  for (uint slot = 0; slot < size; ++slot) order->entries[counts[digit_of(keys[slot], pass)]++] = slot;
}

#else

// Orders the entries by their bits 16 to 19, after Merrill and Grimshaw (2011). It needs no sub-groups.
// A work item tallies its run in sixteen 4-bit fields, so ITEMS is at most 15. One scan of all the tallies,
// with nibbles n and n + 8 sharing a word, then says where each item's share of each nibble starts.
void split_by_nibble(local TileOrder* order, uint* entries, local uint* space) {
  ulong tally = 0;
  FOR_EACH_ITEM(k) {
    const uint field = 4 * (entries[k] >> 16);
    entries[k] |= (uint)(tally >> field) << 28;
    tally += 1ul << field;
  }
  UNROLLED for (uint n = 0; n < 8; ++n) {
    order->counters[n * GROUP_SIZE + ITEM] =
        ((uint)(tally >> 4 * n) & 15) | ((uint)(tally >> (32 + 4 * n)) & 15) << 16;
  }
  sync_group();

  const uint8 run = order->counter_runs[ITEM];
  uint8 sums = run;
  sums.odd += sums.even;
  sums.s2367 += sums.s1155;
  sums.hi += sums.s3333;
  const Scanned runs = scan_group(sums.s7, space);
  order->counter_runs[ITEM] = sums - run + (runs.before + (runs.total << 16));
  sync_group();

  uint places[ITEMS];
  FOR_EACH_ITEM(k) {
    const uint pair = order->counters[(entries[k] >> 16 & 7) * GROUP_SIZE + ITEM];
    places[k] = (entries[k] & 8u << 16 ? pair >> 16 : pair & 0xffff) + (entries[k] >> 28);
  }
  sync_group();
  FOR_EACH_ITEM(k) order->entries[places[k]] = (ushort)entries[k];
  sync_group();
}

void order_tile(local TileOrder* order, local const uint* keys, uint size, Pass pass, local uint* counts,
                local uint* space) {
  uint entries[ITEMS];
  FOR_EACH_ITEM(k) {
    // Slots past the end have the last digit, and so stay last.
    const uint digit = BLOCKED(k) < size ? digit_of(keys[BLOCKED(k)], pass) : 255;
    entries[k] = (digit & 15) << 16 | (digit >> 4) << SLOT_BITS | BLOCKED(k);
  }
  split_by_nibble(order, entries, space);
  FOR_EACH_ITEM(k) {
    const uint entry = order->entries[BLOCKED(k)];
    entries[k] = (entry >> SLOT_BITS) << 16 | entry;
  }
  sync_group();
  split_by_nibble(order, entries, space);
}

#endif
