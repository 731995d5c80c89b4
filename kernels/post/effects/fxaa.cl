// Timothy Lottes's FXAA 3.11, quality variant, with whole-pixel steps along the edge.

#define FXAA_SEARCHES 6

INLINE float fxaa_luma(float3 color) {
  return native_sqrt(saturated(luminance(color)));
}

#define LUMA_AT(dx, dy) fxaa_luma(color_at(source, at + (int2)(dx, dy)))

// How far the edge between `at` and `at + across` runs, and how its luma differs where it ends.
INLINE float2 fxaa_edge_end(Source source, int2 at, int2 across, int2 along, float edge, float tolerance) {
  int distance = 0;
  float change = 0;
  for (int search = 0; search < FXAA_SEARCHES && fabs(change) < tolerance; ++search) {
    distance += search < 2 ? 1 : search < 4 ? 2 : 4 * (search - 3);
    const int2 there = at + along * distance;
    change = 0.5f * (fxaa_luma(color_at(source, there)) + fxaa_luma(color_at(source, there + across))) - edge;
  }
  return (float2)(distance, change);
}

// `range` is that of the luma of the pixel and the four beside it.
INLINE float3 fxaa_edge(float3 color, int2 at, Source source, float range, float subpixel) {
  const float middle = fxaa_luma(color);
  const float west = LUMA_AT(-1, 0), east = LUMA_AT(1, 0), south = LUMA_AT(0, -1), north = LUMA_AT(0, 1);
  const float sw = LUMA_AT(-1, -1), se = LUMA_AT(1, -1), nw = LUMA_AT(-1, 1), ne = LUMA_AT(1, 1);
  // The two sums are often equal, and rounding must not choose between them.
  const bool is_level =
      1e-5f + fabs(nw + sw - 2 * west) + 2 * fabs(north + south - 2 * middle) + fabs(ne + se - 2 * east) >=
      fabs(nw + ne - 2 * north) + 2 * fabs(west + east - 2 * middle) + fabs(sw + se - 2 * south);
  const float before = is_level ? south : west;
  const float after = is_level ? north : east;
  const bool is_before = fabs(before - middle) >= fabs(after - middle);
  const float other = is_before ? before : after;
  const int2 along = is_level ? (int2)(1, 0) : (int2)(0, 1);
  const int2 across = is_before ? -along.yx : along.yx;

  const float edge = 0.5f * (middle + other);
  const float tolerance = 0.25f * fabs(other - middle);
  const float2 back = fxaa_edge_end(source, at, across, -along, edge, tolerance);
  const float2 ahead = fxaa_edge_end(source, at, across, along, edge, tolerance);
  const float2 nearer = back.x < ahead.x ? back : ahead;
  const float coverage = (nearer.y < 0) != (middle < edge) ? 0.5f - nearer.x / (back.x + ahead.x) : 0;

  const float mean = (2 * (west + east + south + north) + sw + se + nw + ne) * (1 / 12.0f);
  const float t = saturated(fabs(mean - middle) / range);
  const float speck = t * t * (3 - 2 * t);
  return blend(color, color_at(source, at + across), AT_LEAST(coverage, speck * speck * subpixel));
}

INLINE void fxaa_effect(Lanes color[3], const Pixel* first, Source source, float threshold, float subpixel) {
  Lanes sides[4][4];
  read_sides(sides, source, first->at);
  Lanes lowest = luminance_lanes(color);
  Lanes highest = lowest;
  FOR_RGBA(side) {
    const Lanes other = luminance_lanes(sides[side]);
    lowest = AT_MOST(lowest, other);
    highest = AT_LEAST(highest, other);
  }
  highest = native_sqrt(within(highest, 0, 1));
  const Lanes range = highest - native_sqrt(within(lowest, 0, 1));
  const Ints is_edge = range >= threshold * AT_LEAST(highest, 0.375f);
  if (!any_lane(is_edge)) return;

  Lanes copy[3] = {color[0], color[1], color[2]};
  FOR_EACH_LANE(lane) {
    if (INT_LANE(is_edge, lane))
      set_color(
          copy, lane,
          fxaa_edge(color_of(copy, lane), first->at + (int2)(lane, 0), source, LANE(range, lane), subpixel));
  }
  FOR_RGB(c) color[c] = copy[c];
}
