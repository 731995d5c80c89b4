enum { LUT_SPACE_AUTO, LUT_SPACE_SRGB, LUT_SPACE_LINEAR };

// Finds the cells that hold the colours, and leaves in their place how far into the cells they lie.
INLINE void find_lut_cells(Lanes color[3], Ints cells[3], global const float4* domain, float size) {
  // Adding this rounds, and leaves the whole number in the low bits: a GPU's conversions are slow.
  const float rounder = 0x1.8p23f;
  const float4 lowest = domain[0];
  const float4 scale = domain[1];
  FOR_RGB(c) {
    const Lanes position = within((color[c] - LANE(lowest, c)) * LANE(scale, c), 0, size - 1);
    const Lanes cell = AT_MOST(position - 0.5f, (Lanes)(size - 2)) + rounder;
    cells[c] = AS_INTS(cell) - as_int(rounder);
    color[c] = position - (cell - rounder);
  }
}

INLINE void apply_lut_curves(Lanes color[3], global const float4* table, float size) {
  Ints cells[3];
  find_lut_cells(color, cells, table + LUT_1D_LOWEST, size);
  Lanes below[3], above[3];
  FOR_EACH_LANE(lane) {
    FOR_RGB(c) {
      global const float* entry = (global const float*)(table + LUT_HEAD + INT_LANE(cells[c], lane)) + c;
      LANE(below[c], lane) = entry[0];
      LANE(above[c], lane) = entry[4];
    }
  }
  FOR_RGB(c) color[c] = below[c] * (1 - color[c]) + above[c] * color[c];
}

// Tetrahedral: walks from the cell's first corner to its last, along the axis of the largest fraction first.
INLINE void apply_lut_cube(Lanes color[3], global const float4* table, global const float4* entries,
                           float size) {
  Ints cells[3];
  find_lut_cells(color, cells, table + LUT_3D_LOWEST, size);
  const Ints red = 1, green = (int)size, blue = green * green;
  const Lanes most = largest(color);
  const Lanes least = smallest(color);
  const Lanes middle = color[0] + color[1] + color[2] - most - least;
  const Ints start = cells[0] + cells[1] * green + cells[2] * blue;
  const Ints end = start + red + green + blue;
  const Ints first_step = select(select(blue, green, color[1] == most), red, color[0] == most);
  const Ints last_step = select(select(red, green, color[1] == least), blue, color[2] == least);
  const Ints corners[4] = {start, start + first_step, end - last_step, end};
  const Lanes weights[4] = {1 - most, most - middle, middle - least, least};
  float4 results[LANES];
  FOR_EACH_LANE(lane) {
    results[lane] = 0;
    FOR_RGBA(i) results[lane] += entries[(uint)INT_LANE(corners[i], lane)] * LANE(weights[i], lane);
  }
  Lanes mapped[4];
  split_channels(mapped, results);
  FOR_RGB(c) color[c] = mapped[c];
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
