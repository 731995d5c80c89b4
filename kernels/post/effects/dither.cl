INLINE void dither_effect(Lanes color[3], const Pixel* first, float bits) {
  const float level = 1 / (exp2_of(bits) - 1);
  Lanes noise;
  for (int lane = 0; lane < LANES; ++lane)
    LANE(noise, lane) = noise_at(first, first->at.x + lane, first->at.y, 1);
  FOR_RGB(c) {
    const Lanes encoded = encode_lanes(color[c]);
    // The noise fades out towards black and white, where clipping would make it shift the mean.
    color[c] = decode_lanes(encoded + within(AT_MOST(encoded, 1 - encoded), 0, level) * noise);
  }
}
