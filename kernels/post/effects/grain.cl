INLINE void grain_effect(Lanes color[3], const Pixel* first, float intensity, float size) {
  const float cells_per_pixel = RECIPROCAL(AT_LEAST(scaled_length(first, size), 1.0f));
  // Off a pixel's centre, which at common sizes lies exactly between two cells.
  const float offset = 0.37f;
  const int x = first->at.x;
  const int row = (first->at.y + offset) * cells_per_pixel;
  Lanes noise;
  for (int lane = 0; lane < LANES; ++lane)
    LANE(noise, lane) = noise_at(first, (x + lane + offset) * cells_per_pixel, row, 0);
  // Film shows less grain in its highlights.
  const Lanes response = 1 - 0.75f * within(luminance_lanes(color), 0, 1);
  FOR_RGB(c) color[c] *= 1 + intensity * response * noise;
}
