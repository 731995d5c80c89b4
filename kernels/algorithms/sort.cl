// One pass of a stable radix sort, least significant digit first: count_digits, offset_digits, scatter.
// Two tables lie between them, each with a column for every digit:
//   by_tile   a row for each tile: how many keys it and the earlier tiles of its block have
//   by_block  a row of zeros, then one for each block: how many keys it has, to which offset_digits adds the
//             earlier blocks'

#define DIGITS 256
#define FOR_OWN_DIGITS(digit) \
  for (uint digit = ITEM * (DIGITS / GROUP_SIZE); digit < (ITEM + 1) * (DIGITS / GROUP_SIZE); ++digit)

// The bits to invert (for a sign, or to descend), then the shift and the mask that pick the digit.
typedef uint4 Pass;

uint digit_of(uint key, Pass pass) {
#if FLOAT_KEYS
  // As a signed integer that rises with the float. The two zeros are equal, and every NaN is above infinity.
  const uint magnitude = key & 0x7fffffffu;
  key = magnitude > 0x7f800000u ? 0x7fffffffu : key == magnitude ? magnitude : -magnitude;
#endif
  return ((key ^ pass.x) >> pass.y) & pass.z;
}

#include "algorithms/order_tile.cl"

GROUP_KERNEL void count_digits(global const uint* keys, global uint* by_tile, global uint* by_block,
                               uint4 pass, COUNT_PARAMETERS) {
  local uint counts[DIGITS];
  const Block block = block_at(GROUP_FROM_END, COUNT);
  FOR_OWN_DIGITS(digit) counts[digit] = 0;
  for (uint first = block.begin; first < block.end; first += TILE) {
    const uint size = tile_size(block, first);
    uint words[ITEMS];
    load_striped(words, keys + first, size);
    FOR_EACH_ITEM(k) words[k] = digit_of(words[k], pass);
    sync_group();
    FOR_EACH_ITEM(k) {
      if (STRIPED(k) < size) increment(counts + words[k]);
    }
    sync_group();
    FOR_OWN_DIGITS(digit) by_tile[first / TILE * DIGITS + digit] = counts[digit];
  }
  FOR_OWN_DIGITS(digit) by_block[(GROUP_FROM_END + 1) * DIGITS + digit] = counts[digit];
}

// One group for each digit scans its column.
GROUP_KERNEL void offset_digits(global uint* by_block, uint blocks) {
  local uint space[SCAN_SPACE];
  global uint* column = by_block + DIGITS + GROUP;
  const uint each = (blocks + GROUP_SIZE - 1) / GROUP_SIZE;
  const uint begin = ITEM * each, end = min(begin + each, blocks);
  uint own = 0;
  for (uint row = begin; row < end; ++row) own += column[row * DIGITS];
  uint sum = scan_group(own, space).before;
  for (uint row = begin; row < end; ++row) column[row * DIGITS] = sum += column[row * DIGITS];
}

// Each tile is ordered in local memory first, so that global memory is written in runs whatever the keys.
// Tiles are independent here, and a GPU does best with a group for each: neighbouring tiles then complete
// each other's cache lines before those are written back.
GROUP_KERNEL void scatter(global const uint* keys, global const uint* values, global uint* sorted_keys,
                          global uint* sorted_values, uint has_values, global const uint* by_tile,
                          global const uint* by_block, uint blocks, uint4 pass, COUNT_PARAMETERS) {
  local uint tile_keys[TILE], tile_values[TILE];
  local TileOrder order;
  local uint counts[DIGITS];
  local uint moves[DIGITS];  // From a place in the ordered tile to the place in the output.
  local uint space[SCAN_SPACE];
  const uint count = COUNT;
  const uint counted_size = block_size(count, blocks);
  const Block block = own_block(count);

  for (uint first = block.begin; first < block.end; first += TILE) {
    const uint size = tile_size(block, first);
    uint own_keys[ITEMS], own_values[ITEMS];
    load_striped(own_keys, keys + first, size);
    if (has_values) load_striped(own_values, values + first, size);

    // A digit moves up by the other tiles' keys that go before it: all with lower digits, and the earlier
    // ones with the same.
    global const uint* totals = by_block + blocks * DIGITS;
    uint lower = 0;
    FOR_OWN_DIGITS(digit) {
      global const uint* cell = by_tile + first / TILE * DIGITS + digit;
      const uint earlier = first % counted_size == 0 ? 0 : cell[-DIGITS];
      counts[digit] = *cell - earlier;
      moves[digit] = lower + earlier + by_block[first / counted_size * DIGITS + digit];
      lower += totals[digit] - counts[digit];
    }
    FOR_EACH_ITEM(k) tile_keys[STRIPED(k)] = own_keys[k];
    if (has_values) FOR_EACH_ITEM(k) tile_values[STRIPED(k)] = own_values[k];
    lower = scan_group(lower, space).before;
    FOR_OWN_DIGITS(digit) moves[digit] += lower;

    // Small, clustered and sorted keys often give a whole tile one digit, and then it is in order already.
    // Wide groups go without this: it would put barriers in a branch, which PoCL 3.1 miscompiles.
    const uint first_digit = digit_of(tile_keys[0], pass);
    if (GROUP_SIZE == 1 && counts[first_digit] == size) {
      store_striped(sorted_keys + moves[first_digit], tile_keys, size);
      if (has_values) store_striped(sorted_values + moves[first_digit], tile_values, size);
    } else {
      order_tile(&order, tile_keys, size, pass, counts, space);
      FOR_EACH_ITEM(k) {
        if (STRIPED(k) < size) {
          const uint slot = slot_of(order.entries[STRIPED(k)]);
          const uint key = tile_keys[slot];
          const uint place = moves[digit_of(key, pass)] + STRIPED(k);
          sorted_keys[place] = key;
          if (has_values) sorted_values[place] = tile_values[slot];
        }
      }
    }
    sync_group();
  }
}

// Brings the result home after an odd number of passes.
GROUP_KERNEL void copy_words(global const uint* from, global uint* to, COUNT_PARAMETERS) {
  const Block block = own_block(COUNT);
  for (uint first = block.begin; first < block.end; first += TILE) {
    const uint size = tile_size(block, first);
    uint words[ITEMS];
    load_striped(words, from + first, size);
    FOR_EACH_ITEM(k) {
      if (STRIPED(k) < size) (to + first)[STRIPED(k)] = words[k];
    }
  }
}
