enum { SPACE_AUTO, SPACE_SRGB, SPACE_LINEAR };

// Finds the cell that holds `c`, and returns how far into it `c` lies.
INLINE float3 lut_cell(float3 c, global const float4* domain, int size, int3* cell) {
  const float3 position = within((c - domain[0].xyz) * domain[1].xyz, 0, size - 1);
  const int3 whole = convert_int3(position);
  *cell = AT_MOST(whole, size - 2);
  return position - convert_float3(*cell);
}

INLINE float3 lut_curves(float3 c, global const float4* table, int size) {
  int3 i;
  const float3 f = lut_cell(c, table + LUT_1D_LOWEST, size, &i);
  global const float4* entries = table + LUT_HEAD;
  return (float3)(entries[i.x].x, entries[i.y].y, entries[i.z].z) * (1 - f) +
         (float3)(entries[i.x + 1].x, entries[i.y + 1].y, entries[i.z + 1].z) * f;
}

// Walks from the cell's first corner to its last, along the axis of the largest fraction first.
INLINE float3 lut_tetrahedral(float3 c, global const float4* table, global const float4* entries, int size) {
  int3 i;
  const float3 f = lut_cell(c, table + LUT_3D_LOWEST, size, &i);
  const int3 strides = (int3)(1, size, size * size);
  const float most = largest(f);
  const float least = smallest(f);
  const float middle = f.x + f.y + f.z - most - least;
  const int first = i.x + i.y * strides.y + i.z * strides.z;
  const int last = first + strides.x + strides.y + strides.z;
  const int second = first + (f.x == most ? strides.x : f.y == most ? strides.y : strides.z);
  const int third = last - (f.z == least ? strides.z : f.y == least ? strides.y : strides.x);
  return (entries[first] * (1 - most) + entries[second] * (most - middle) + entries[third] * (middle - least) +
          entries[last] * least)
      .xyz;
}

INLINE float3 lut_effect(float3 color, const Pixel* pixel, global const float4* table, int space,
                         float intensity) {
  const bool is_encoded = space == SPACE_SRGB || (space == SPACE_AUTO && pixel->is_display);
  const int2 sizes = convert_int2(table[LUT_SIZES].xy);
  float3 c = color;
  if (is_encoded) c = encode_srgb(c);
  if (sizes.x != 0) c = lut_curves(c, table, sizes.x);
  if (sizes.y != 0) c = lut_tetrahedral(c, table, table + LUT_HEAD + sizes.x, sizes.y);
  if (is_encoded) c = decode_srgb(c);
  return intensity == 1 ? c : blend(color, c, intensity);
}
