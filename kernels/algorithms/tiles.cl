// How the algorithms share out their input. A work group takes one block of consecutive tiles, and a tile is
// ITEMS elements for each of GROUP_SIZE work items. No group ever waits for another: what one needs from the
// others was left by an earlier launch. On a CPU, GROUP_SIZE is 1 and the loops over ITEMS are vectorised.

#define TILE (GROUP_SIZE * ITEMS)
#define GROUP_KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))

#if GROUP_SIZE == 1
#define UNROLLED
#define ITEM 0u
#define sync_group()
#define increment(counter) (++*(counter))
#else
#define UNROLLED _Pragma("unroll")
#define ITEM ((uint)get_local_id(0))
#define sync_group() barrier(CLK_LOCAL_MEM_FENCE)
#define increment(counter) atomic_inc(counter)
#endif

#define GROUP ((uint)get_group_id(0))
#define GROUPS ((uint)get_num_groups(0))
#define FOR_EACH_ITEM(k) UNROLLED for (uint k = 0; k < ITEMS; ++k)

// A work item's k-th slot of a tile when neighbouring items take neighbouring slots, as global memory likes.
#define STRIPED(k) ((k) * GROUP_SIZE + ITEM)
// The same when each item takes a run. ITEMS is odd on a GPU, so the runs start in different banks.
#define BLOCKED(k) (ITEM * ITEMS + (k))

// The number of elements is `limit`, or `counter[counter_index]` if that is less. The host passes an index of
// UINT_MAX when it has no counter.
#define COUNT_PARAMETERS global const uint *counter, uint counter_index, uint limit
#define COUNT (counter_index == UINT_MAX ? limit : min(counter[counter_index], limit))

typedef struct {
  uint begin;
  uint end;
} Block;

// Blocks beyond the number of tiles are empty, so the split depends on the count and not on its limit.
uint block_size(uint count, uint blocks) {
  return ((count + TILE - 1) / TILE + blocks - 1) / blocks * TILE;
}

Block block_at(uint index, uint count) {
  const uint size = block_size(count, GROUPS);
  const uint begin = min(index * size, count);
  const Block block = {begin, min(begin + size, count)};
  return block;
}

Block own_block(uint count) {
  return block_at(GROUP, count);
}

// For a launch that the next one follows over the same data: it ends with what that one needs first in cache.
#define GROUP_FROM_END (GROUPS - 1 - GROUP)

// Group 0 is never idle, so that an empty input still gets its total.
bool is_idle(Block block) {
  return block.begin == block.end && GROUP != 0;
}

uint tile_size(Block block, uint first) {
  return min(block.end - first, (uint)TILE);
}

// Starts all of a work item's loads before anything depends on one.
void load_striped(uint* words, global const uint* tile, uint size) {
  if (size == TILE) {
    FOR_EACH_ITEM(k) words[k] = (tile + ITEM)[k * GROUP_SIZE];
  } else {
    FOR_EACH_ITEM(k) words[k] = STRIPED(k) < size ? tile[STRIPED(k)] : 0;
  }
}

void store_striped(global uint* tile, local const uint* staged, uint size) {
  FOR_EACH_ITEM(k) {
    if (STRIPED(k) < size) (tile + ITEM)[k * GROUP_SIZE] = staged[STRIPED(k)];
  }
}
