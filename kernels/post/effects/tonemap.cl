enum { TONEMAP_PBR_NEUTRAL, TONEMAP_ACES, TONEMAP_AGX, TONEMAP_REINHARD };

// Khronos PBR Neutral.
INLINE void pbr_neutral(Lanes color[3]) {
  const float knee = 0.76f;
  const Lanes least = AT_MOST(smallest(color), (Lanes)0.08f);
  FOR_RGB(c) color[c] -= least - 6.25f * least * least;
  const Lanes peak = largest(color);
  const Ints is_compressed = peak > knee;
  if (!any_lane(is_compressed)) return;
  const Lanes new_peak = 1 - (1 - knee) * (1 - knee) * RECIPROCAL(peak + (1 - 2 * knee));
  const Lanes hue_kept = RECIPROCAL(0.15f * (peak - new_peak) + 1);
  const Lanes scale = new_peak * hue_kept * RECIPROCAL(peak);
  FOR_RGB(c) color[c] = is_compressed ? color[c] * scale + new_peak * (1 - hue_kept) : color[c];
}

// Stephen Hill's fit of the ACES reference and output transforms.
INLINE void aces(Lanes color[3]) {
  transform(color, (float3)(0.59719f, 0.35458f, 0.04823f), (float3)(0.07600f, 0.90834f, 0.01566f),
            (float3)(0.02840f, 0.13383f, 0.83777f));
  FOR_RGB(c) {
    const Lanes x = color[c];
    color[c] =
        (x * (x + 0.0245786f) - 0.000090537f) * RECIPROCAL(x * (0.983729f * x + 0.4329510f) + 0.238081f);
  }
  transform(color, (float3)(1.60475f, -0.53108f, -0.07367f), (float3)(-0.10208f, 1.10813f, -0.00605f),
            (float3)(-0.00327f, -0.07276f, 1.07602f));
  FOR_RGB(c) color[c] = within(color[c], 0, 1);
}

// Troy Sobotka's AgX in Rec. 709 primaries with no look, by Benjamin Wrensch's polynomial of degree 6.
INLINE void agx(Lanes color[3]) {
  const float lowest_stop = -12.47393f;
  const float stops = 16.5f;
  transform(color, (float3)(0.84247906f, 0.0784336f, 0.07922375f),
            (float3)(0.04232824f, 0.87846864f, 0.07916613f), (float3)(0.04237565f, 0.0784336f, 0.87914297f));
  FOR_RGB(c) {
    const Lanes x = within((log2_lanes(color[c] + 1e-10f) - lowest_stop) * (1 / stops), 0, 1);
    color[c] =
        (((((15.5f * x - 40.14f) * x + 31.96f) * x - 6.868f) * x + 0.4298f) * x + 0.1191f) * x - 0.00232f;
  }
  transform(color, (float3)(1.196879f, -0.09802088f, -0.09902974f),
            (float3)(-0.05289685f, 1.1519031f, -0.09896118f),
            (float3)(-0.05297164f, -0.09804345f, 1.1510737f));
  FOR_RGB(c) color[c] = color[c] > 0 ? power_lanes(AT_MOST(color[c], (Lanes)1), 2.2f) : 0.0f;
}

INLINE void tonemap_effect(Lanes color[3], const Pixel* first, int curve) {
  FOR_RGB(c) color[c] = within(color[c], 0, 1e12f);
  if (curve == TONEMAP_PBR_NEUTRAL) {
    pbr_neutral(color);
  } else if (curve == TONEMAP_ACES) {
    aces(color);
  } else if (curve == TONEMAP_AGX) {
    agx(color);
  } else {
    FOR_RGB(c) color[c] *= RECIPROCAL(1 + color[c]);
  }
}
