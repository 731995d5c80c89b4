// Counts values into BINS even bins. With LOCAL_BINS each group counts on its own, and adds that at the end.

#include "algorithms/tiles.cl"

// `bin_of` gives BINS for a value outside the range.
#if FLOAT_VALUES
// `range` holds the bits of the lower bound, the upper bound and the number of bins to a unit.
uint bin_of(uint word, uint4 range, uint unused) {
  const float value = as_float(word), lower = as_float(range.x);
  if (!(value >= lower && value < as_float(range.y))) return BINS;
  return min((uint)((value - lower) * as_float(range.z)), BINS - 1u);
}
#else
// `range` holds the lower bound, the greatest offset from it, and the fraction of a bin to a unit as 64 bits.
// That fraction is rounded up, by too little to carry any 32-bit offset over an edge.
uint bin_of(uint word, uint4 range, uint whole_bins_per_unit) {
  const uint offset = word - range.x;
  const ulong fraction = (ulong)offset * range.z + (((ulong)offset * range.w) >> 32);
  return offset > range.y ? BINS : offset * whole_bins_per_unit + (uint)(fraction >> 32);
}
#endif

GROUP_KERNEL void count_into_bins(global const uint* input, global uint* bins, uint4 range,
                                  uint whole_bins_per_unit, COUNT_PARAMETERS) {
  const Block block = own_block(COUNT);
#if LOCAL_BINS
  local uint own_bins[BINS];
  for (uint bin = ITEM; bin < BINS; bin += GROUP_SIZE) own_bins[bin] = 0;
  sync_group();
#define COUNT_IN(bin) increment(own_bins + (bin))
#else
#define COUNT_IN(bin) atomic_inc(bins + (bin))
#endif

  for (uint first = block.begin; first < block.end; first += TILE) {
    const uint size = tile_size(block, first);
    uint words[ITEMS];
    load_striped(words, input + first, size);
    FOR_EACH_ITEM(k) words[k] = STRIPED(k) < size ? bin_of(words[k], range, whole_bins_per_unit) : BINS;
    FOR_EACH_ITEM(k) {
      if (words[k] < BINS) COUNT_IN(words[k]);
    }
  }

#if LOCAL_BINS
  sync_group();
  for (uint bin = ITEM; bin < BINS; bin += GROUP_SIZE) {
    if (own_bins[bin] != 0) atomic_add(bins + bin, own_bins[bin]);
  }
#endif
}
