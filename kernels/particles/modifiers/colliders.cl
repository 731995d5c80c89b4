// Colliders are placed in the particles' own space. With `inside`, a solid is a container.
#include "particles/modifiers/grid.cl"
#include "particles/particle.cl"

Contact contact_with(float3 normal, float distance, bool inside) {
  const Contact contact = {inside ? -normal : normal, inside ? -distance : distance};
  return contact;
}

Contact plane_collider(Particle* particle, float3 position, float3 normal) {
  return contact_with(normal, dot(particle->position - position, normal), false);
}

Contact sphere_collider(Particle* particle, float3 position, float radius, bool inside) {
  const float3 outward = particle->position - position;
  const float reach = length(outward);
  return contact_with(reach > 0 ? outward / reach : (float3)(0, 1, 0), reach - radius, inside);
}

// `turn` is about y, in degrees.
Contact box_collider(Particle* particle, float3 position, float3 size, float turn, bool inside) {
  const Pose box = {(float4)(position, 1), (float4)(0, sinpi(turn / 360), 0, cospi(turn / 360))};
  const float3 point = point_to_local(box, particle->position);
  const float3 excess = fabs(point) - size * 0.5f;
  const float deepest = fmax(excess.x, fmax(excess.y, excess.z));
  const float3 outside = fmax(excess, 0.0f);
  const float3 normal = normalize(deepest > 0 ? outside : -convert_float3(excess == deepest));
  return contact_with(vector_to_world(box, copysign(normal, point)), deepest > 0 ? length(outside) : deepest,
                      inside);
}

// Each point of the grid holds the outward direction and the signed distance.
Contact distance_field_collider(Particle* particle, global const float4* field, float3 position,
                                float scale) {
  float4 value;
  if (!sample_grid(field, (particle->position - position) / scale, &value)) return no_contact();
  return contact_with(dot(value.xyz, value.xyz) > 0 ? normalize(value.xyz) : (float3)(0, 1, 0),
                      value.w * scale, false);
}

// Towards the next pixel's point, on the side where the surface carries on.
float3 along_surface(const ViewConstants* view, READ_PICTURE depth, int2 pixel, int2 step, float3 point) {
  float3 best = INFINITY;
  for (int side = -1; side <= 1; side += 2) {
    const int2 other = pixel + side * step;
    if (other.x < 0 || other.y < 0 || other.x >= view->width || other.y >= view->height) continue;
    const float3 offset = (unproject(view, other, depth_at(view, depth, other)) - point) * (float)side;
    if (dot(offset, offset) < dot(best, best)) best = offset;
  }
  return best;
}

// The first view's depth buffer, as a shell of `thickness`.
Contact depth_collider(Particle* particle, float thickness, const ViewConstants* view, READ_PICTURE depth) {
  if (!has_depth(view)) return no_contact();
  const float3 position = point_to_world(particle->space, particle->position);
  const Projected at = project(view, position);
  if (!at.is_inside) return no_contact();
  const float stored = depth_at(view, depth, at.pixel);
  if (is_background(view, stored) || (at.depth - stored) * view->depth_sign <= 0) return no_contact();

  const float3 surface = unproject(view, at.pixel, stored);
  const float3 across = cross(along_surface(view, depth, at.pixel, (int2)(1, 0), surface),
                              along_surface(view, depth, at.pixel, (int2)(0, 1), surface));
  const float3 to_camera = unproject(view, at.pixel, view->depth_sign > 0 ? 0 : 1) - surface;
  const float3 normal = normalize(dot(across, to_camera) < 0 ? -across : across);
  const float distance = dot(position - surface, normal);
  // Seen at a slant, a point just under a surface's plane can be far behind the thing itself.
  if (!(distance > -thickness && length(position - surface) < 8 * thickness)) return no_contact();
  const float scale = particle->space.position_and_scale.w;
  return contact_with(vector_to_local(particle->space, normal) * scale, distance / scale, false);
}
