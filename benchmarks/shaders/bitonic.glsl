// Sorts the alive list from back to front. A group sorts or merges a block in shared memory; the wider steps of
// a merge run in global memory, two to a dispatch.
layout(local_size_x = BLOCK / 2) in;
layout(std430, binding = 5) restrict buffer Pairs { uvec2 pairs[]; };  // key, slot
layout(location = 0) uniform uvec2 stage;  // the length of the runs being merged, and the widest stride
layout(location = 1) uniform vec4 depth_plane;
layout(location = 2) uniform uint live_side;

void order(inout uvec2 low, inout uvec2 high, bool falling) {
  if ((low.x < high.x) != falling) return;
  uvec2 swapped = low;
  low = high;
  high = swapped;
}

#ifdef WIDE
void main() {
  uint stride = stage.y / 2;
  uint item = gl_GlobalInvocationID.x;
  uint first = 4 * (item & ~(stride - 1)) + (item & (stride - 1));
  bool falling = (first & stage.x) == 0;
  uvec2 a = pairs[first], b = pairs[first + stride], c = pairs[first + 2 * stride], d = pairs[first + 3 * stride];
  order(a, c, falling);
  order(b, d, falling);
  order(a, b, falling);
  order(c, d, falling);
  pairs[first] = a;
  pairs[first + stride] = b;
  pairs[first + 2 * stride] = c;
  pairs[first + 3 * stride] = d;
}
#else
shared uvec2 block[BLOCK];

uvec2 pair_at(uint index) {
#ifdef FIRST
  if (index >= counts[live_side].x) return uvec2(0);
  uint slot = alive[index];
  float depth = dot(depth_plane, vec4(particles[slot].position_and_spent.xyz, 1.0));
  return uvec2(floatBitsToUint(max(depth, 1e-6)), slot);
#else
  return pairs[index];
#endif
}

void merge(uint run, uint widest) {
  uint item = gl_LocalInvocationID.x;
  for (uint stride = widest; stride > 0; stride /= 2) {
    uint low = 2 * item - (item & (stride - 1));
    order(block[low], block[low + stride], ((gl_WorkGroupID.x * BLOCK + low) & run) == 0);
    barrier();
  }
}

void main() {
  uint item = gl_LocalInvocationID.x;
  uint index = gl_WorkGroupID.x * BLOCK + item;
  block[item] = pair_at(index);
  block[item + BLOCK / 2] = pair_at(index + BLOCK / 2);
  barrier();
#ifdef FIRST
  for (uint run = 2; run <= BLOCK; run *= 2) merge(run, run / 2);
#else
  merge(stage.x, stage.y);
#endif
  pairs[index] = block[item];
  pairs[index + BLOCK / 2] = block[item + BLOCK / 2];
}
#endif
