enum { LUT_SPACE_AUTO, LUT_SPACE_SRGB, LUT_SPACE_LINEAR };

// Finds the cells that hold the colours, and leaves in their place how far into the cells they lie.
INLINE void find_lut_cells(Lanes color[3], Lanes cells[3], global const float4* domain, float size) {
  const float4 lowest = domain[0];
  const float4 scale = domain[1];
  FOR_RGB(c) {
    const Lanes position = within((color[c] - LANE(lowest, c)) * LANE(scale, c), 0, size - 1);
    cells[c] = floor(AT_MOST(position, size - 2));
    color[c] = position - cells[c];
  }
}

INLINE void apply_lut_curves(Lanes color[3], global const float4* table, float size) {
  Lanes cells[3];
  find_lut_cells(color, cells, table + LUT_1D_LOWEST, size);
  FOR_RGB(c) {
    const Lanes cell = cells[c];
    Lanes below, above;
    FOR_EACH_LANE(lane) {
      global const float* entry = (global const float*)(table + LUT_HEAD + (int)LANE(cell, lane)) + c;
      LANE(below, lane) = entry[0];
      LANE(above, lane) = entry[4];
    }
    color[c] = below * (1 - color[c]) + above * color[c];
  }
}

// Tetrahedral: walks from the cell's first corner to its last, along the axis of the largest fraction first.
// A float holds every index of the largest table exactly.
INLINE void apply_lut_cube(Lanes color[3], global const float4* table, global const float4* entries,
                           float size) {
  Lanes cells[3];
  find_lut_cells(color, cells, table + LUT_3D_LOWEST, size);
  const float slice = size * size;
  const Lanes most = largest(color);
  const Lanes least = smallest(color);
  const Lanes middle = color[0] + color[1] + color[2] - most - least;
  const Lanes start = cells[0] + cells[1] * size + cells[2] * slice;
  const Lanes end = start + (1 + size + slice);
  const Lanes corners[4] = {start,
                            start + (color[0] == most   ? (Lanes)1
                                     : color[1] == most ? (Lanes)size
                                                        : (Lanes)slice),
                            end - (color[2] == least   ? (Lanes)slice
                                   : color[1] == least ? (Lanes)size
                                                       : (Lanes)1),
                            end};
  const Lanes weights[4] = {1 - most, most - middle, middle - least, least};
  Lanes results[3];
  FOR_EACH_LANE(lane) {
    float4 sum = 0;
    FOR_RGBA(i) sum += entries[(int)LANE(corners[i], lane)] * LANE(weights[i], lane);
    set_color(results, lane, sum.xyz);
  }
  FOR_RGB(c) color[c] = results[c];
}

INLINE void lut_effect(Lanes color[3], const Pixel* first, global const float4* table, int space,
                       float intensity) {
  const bool is_encoded = space == LUT_SPACE_SRGB || (space == LUT_SPACE_AUTO && first->is_display);
  const float4 sizes = table[LUT_SIZES];
  Lanes mapped[3] = {color[0], color[1], color[2]};
  if (is_encoded) FOR_RGB(c) mapped[c] = encode_lanes(mapped[c]);
  if (sizes.x != 0) apply_lut_curves(mapped, table, sizes.x);
  if (sizes.y != 0) apply_lut_cube(mapped, table, table + LUT_HEAD + (int)sizes.x, sizes.y);
  if (is_encoded) FOR_RGB(c) mapped[c] = decode_lanes(mapped[c]);
  FOR_RGB(c) color[c] = intensity == 1 ? mapped[c] : color[c] + (mapped[c] - color[c]) * intensity;
}
