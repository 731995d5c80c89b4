INLINE void exposure_effect(Lanes color[3], const Pixel* first, float stops) {
  FOR_RGB(c) color[c] *= exp2_of(stops);
}
