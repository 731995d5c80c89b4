// A shape with a boundary spreads its births evenly over its volume, or with `surface` over its surface.
// Their axis is y.
#include "particles/particle.cl"

float3 on_circle(Particle* particle) {
  const float turn = 2 * M_PI_F * random(particle) - M_PI_F;
  return (float3)(native_cos(turn), 0, native_sin(turn));
}

Spawn point_shape(Particle* particle) {
  const Spawn spawn = {(float3)(0), random_direction(particle)};
  return spawn;
}

Spawn sphere_shape(Particle* particle, float radius, bool surface) {
  const float3 direction = random_direction(particle);
  const Spawn spawn = {direction * radius * (surface ? 1 : cbrt(random(particle))), direction};
  return spawn;
}

// The direction is the normal of the face that the birth is on, or is towards.
Spawn box_shape(Particle* particle, float3 size, bool surface) {
  float3 unit;
  unit.x = 2 * random(particle) - 1;
  unit.y = 2 * random(particle) - 1;
  unit.z = 2 * random(particle) - 1;
  const float3 areas = size.yzx * size.zxy;
  const float choice = random(particle) * (areas.x + areas.y + areas.z);
  const float3 reach = fabs(unit) * sign(size);
  const bool is_x = surface ? choice < areas.x : reach.x >= fmax(reach.y, reach.z);
  const bool is_y = !is_x && (surface ? choice < areas.x + areas.y : reach.y >= reach.z);
  const float3 axis = (float3)(is_x, is_y, !is_x && !is_y);
  const float3 normal = copysign(axis, unit);
  const Spawn spawn = {(surface ? unit * (1 - axis) + normal : unit) * size * 0.5f, normal};
  return spawn;
}

// Births lie on the base. Their directions fill the cone's solid angle evenly, and lean more towards the rim.
Spawn cone_shape(Particle* particle, float angle, float radius) {
  const float3 outward = on_circle(particle);
  const float share = random(particle);
  const float drop = 2 * share * pown(sin(radians(angle) / 2), 2);
  const Spawn spawn = {outward * radius * sqrt(share),
                       outward * sqrt(fmax(drop * (2 - drop), 0.0f)) + (float3)(0, 1 - drop, 0)};
  return spawn;
}

Spawn ring_shape(Particle* particle, float radius, float width, float height) {
  const float3 outward = on_circle(particle);
  const float inner = fmax(radius - width / 2, 0.0f);
  const float outer = radius + width / 2;
  const float from_axis = sqrt(mix(inner * inner, outer * outer, random(particle)));
  const Spawn spawn = {outward * from_axis + (float3)(0, (random(particle) - 0.5f) * height, 0), outward};
  return spawn;
}

// Two independent numbers of mean 0 and deviation 1, by Box and Muller's transform.
float2 two_normals(Particle* particle) {
  const float radius = sqrt(-2 * log(1 - random(particle)));
  return on_circle(particle).xz * radius;
}

Spawn cloud_shape(Particle* particle, float3 size) {
  const float2 first = two_normals(particle);
  const float3 unit = (float3)(first, two_normals(particle).x);
  const Spawn spawn = {unit * size, unit * rsqrt(dot(unit, unit) + 1e-20f)};
  return spawn;
}

// Logarithmic arms in a disc whose density falls by e in each `radius`. They trail a positive turn about y.
Spawn spiral_shape(Particle* particle, float radius, float arms, float pitch, float spread, float height) {
  const float kept = 1 - random(particle);
  const float radii = 1e-6f - log(kept * (1 - random(particle)));
  const float2 normals = two_normals(particle);
  const float arm = floor(random(particle) * floor(arms)) / floor(arms);
  const float turns = arm + log(radii) / (2 * M_PI_F * tan(radians(pitch))) + normals.x * spread / 360;
  const float angle = 2 * M_PI_F * (turns - rint(turns));
  const float3 outward = (float3)(native_cos(angle), 0, native_sin(angle));
  const Spawn spawn = {outward * (radii * radius) + (float3)(0, normals.y * height, 0), outward};
  return spawn;
}

// The table is the number of triangles, then three corners for each. The first corner's w is the share of the
// area up to and with that triangle.
Spawn mesh_shape(Particle* particle, global const float4* table, float scale) {
  global const float4* corners = table + 1;
  const float choice = random(particle);
  uint low = 0;
  for (uint high = (uint)table[0].x - 1; low < high;) {
    const uint middle = (low + high) / 2;
    if (corners[3 * middle].w <= choice) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  const float3 a = corners[3 * low].xyz;
  const float3 ab = corners[3 * low + 1].xyz - a;
  const float3 ac = corners[3 * low + 2].xyz - a;
  const float away = sqrt(random(particle));
  const Spawn spawn = {(a + away * mix(ab, ac, random(particle))) * scale, normalize(cross(ab, ac))};
  return spawn;
}
