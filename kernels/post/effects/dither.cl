INLINE float3 dither_effect(float3 color, const Pixel* pixel, float bits) {
  const float3 level = 1 / (exp2_of((float3)bits) - 1);
  const float3 encoded = encode_srgb(color);
  // The noise fades out towards black and white, where clipping would make it shift the mean.
  const float3 room = AT_MOST(encoded, 1 - encoded);
  return decode_srgb(encoded + within(room, 0, level) * noise_at(pixel, pixel->at, 0x9E3779B9u));
}
