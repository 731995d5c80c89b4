enum { PBR_NEUTRAL, ACES, AGX, REINHARD };

// Khronos PBR Neutral.
INLINE float3 pbr_neutral(float3 c) {
  const float knee = 0.76f;
  const float least = smallest(c);
  c -= least < 0.08f ? least - 6.25f * least * least : 0.04f;
  const float peak = largest(c);
  if (peak < knee) return c;
  const float new_peak = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
  return blend(new_peak, c * (new_peak / peak), 1 / (0.15f * (peak - new_peak) + 1));
}

// Stephen Hill's fit of the ACES reference and output transforms.
INLINE float3 aces(float3 c) {
  c = transformed(c, (float3)(0.59719f, 0.35458f, 0.04823f), (float3)(0.07600f, 0.90834f, 0.01566f),
                  (float3)(0.02840f, 0.13383f, 0.83777f));
  c = (c * (c + 0.0245786f) - 0.000090537f) / (c * (0.983729f * c + 0.4329510f) + 0.238081f);
  c = transformed(c, (float3)(1.60475f, -0.53108f, -0.07367f), (float3)(-0.10208f, 1.10813f, -0.00605f),
                  (float3)(-0.00327f, -0.07276f, 1.07602f));
  return within(c, 0, 1);
}

// Troy Sobotka's AgX in Rec. 709 primaries with no look, by Benjamin Wrensch's polynomial of degree 6.
INLINE float3 agx(float3 c) {
  const float lowest_stop = -12.47393f;
  const float stops = 16.5f;
  c = transformed(c, (float3)(0.84247906f, 0.0784336f, 0.07922375f),
                  (float3)(0.04232824f, 0.87846864f, 0.07916613f),
                  (float3)(0.04237565f, 0.0784336f, 0.87914297f));
  const float3 x = within((log2_of(c + 1e-10f) - lowest_stop) / stops, 0, 1);
  c = (((((15.5f * x - 40.14f) * x + 31.96f) * x - 6.868f) * x + 0.4298f) * x + 0.1191f) * x - 0.00232f;
  c = transformed(c, (float3)(1.196879f, -0.09802088f, -0.09902974f),
                  (float3)(-0.05289685f, 1.1519031f, -0.09896118f),
                  (float3)(-0.05297164f, -0.09804345f, 1.1510737f));
  return c > 0 ? power(AT_MOST(c, 1.0f), 2.2f) : 0;
}

INLINE float3 tonemap_effect(float3 color, const Pixel* pixel, int curve) {
  color = within(color, 0, 1e12f);
  if (curve == PBR_NEUTRAL) return pbr_neutral(color);
  if (curve == ACES) return aces(color);
  return curve == AGX ? agx(color) : color / (1 + color);
}
