// A bijection on 32 bits in which every input bit reaches every output bit. The constants are those of
// Wellons's "lowbias32".
uint hash_uint(uint x) {
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}

// In [0, 1), from the top 24 bits.
float unit_float(uint bits) {
  return (float)(bits >> 8) * 0x1p-24f;
}
