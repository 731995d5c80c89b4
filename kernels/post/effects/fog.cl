// Fog whose density falls off exponentially above `height`, integrated along the ray from the near plane.
INLINE float3 fog_effect(float3 color, const Pixel* pixel, float4 fog, float density, float start,
                         float height, float falloff, float background, const ViewConstants* view,
                         READ_PICTURE depth) {
  if (!has_depth(view)) return color;
  const float z = depth_at(view, depth, pixel->at);
  const float3 near = unproject(view, pixel->at, view->depth_sign > 0 ? 0 : 1);
  // The background's own depth may be infinite, so it is given a direction and a great distance.
  const bool is_sky = is_background(view, z);
  const float3 ray = unproject(view, pixel->at, is_sky ? 0.5f : z) - near;
  const float ray_length = length(ray);
  const float path = (is_sky ? 1e6f : ray_length) - start;
  if (!(path > 0 && ray_length > 0)) return color;

  const float slope = ray.y / ray_length;
  const float first = falloff * (near.y + slope * start - height);
  const float climb = falloff * slope * path;
  const float thickest = AT_MOST(first, first + climb);
  const float span = fabs(climb);
  const float mean = span < 0.01f ? 1 - span / 2 : (1 - exp2_of(-M_LOG2E_F * span)) / span;
  const float optical = density * path * mean * exp2_of(AT_MOST(-M_LOG2E_F * thickest, 60.0f));
  return blend(color, fog.xyz, (1 - exp2_of(-M_LOG2E_F * optical)) * (is_sky ? background : 1));
}
