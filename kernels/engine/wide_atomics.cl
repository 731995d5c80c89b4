#if defined(cl_khr_int64_base_atomics) && defined(cl_khr_int64_extended_atomics) && !defined(NARROW_ATOMICS)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

void add_wide(global ulong* sum, ulong amount) {
  atom_add(sum, amount);
}

void set_lowest_bit(global ulong* sum) {
  atom_or(sum, 1UL);
}

#else

// The halves are added apart, and the sum is exact once all are in.
void add_wide(global ulong* sum, ulong amount) {
  global uint* halves = (global uint*)sum;
  const uint low = atomic_add(halves, (uint)amount);
  const uint carry = low + (uint)amount < low;
  atomic_add(halves + 1, (uint)(amount >> 32) + carry);
}

void set_lowest_bit(global ulong* sum) {
  atomic_or((global uint*)sum, 1u);
}

#endif
