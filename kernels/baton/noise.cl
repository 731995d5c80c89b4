#include "baton/hash.cl"

// The noise repeats after this distance along (1, 1, 1), and has features of about one unit.
#define NOISE_PERIOD 128.0f

// A vector for each corner of a simplex. A CPU then works on all four at once.
typedef struct {
  float4 x, y, z;
} CornerVectors;

// Three numbers in [-1, 1] from the low 15 bits.
static inline CornerVectors noise_vectors(uint4 bits) {
  const CornerVectors vectors = {convert_float4(as_int4(bits & 31)) * (2 / 31.0f) - 1,
                                 convert_float4(as_int4(bits >> 5 & 31)) * (2 / 31.0f) - 1,
                                 convert_float4(as_int4(bits >> 10 & 31)) * (2 / 31.0f) - 1};
  return vectors;
}

// The simplex around a point: the offset from each corner, its weight and its hash.
typedef struct {
  CornerVectors offsets;
  float4 weights;
  uint4 hashes;
} Simplex;

static inline Simplex simplex_around(float3 point) {
  const float3 cell = floor(point + (point.x + point.y + point.z) * (1 / 3.0f));
  const float3 first = point - cell + (cell.x + cell.y + cell.z) * (1 / 6.0f);
  const int xy = first.x >= first.y;
  const int yz = first.y >= first.z;
  const int xz = first.x >= first.z;
  // A corner takes a step along an axis if its number and the axis's rank add up to 3 or more.
  const int4 corners = (int4)(1, 2, 3, 4);
  const int4 x = (corners + xy + xz) >> 2;
  const int4 y = (corners + 1 - xy + yz) >> 2;
  const int4 z = (corners + 2 - xz - yz) >> 2;
  const float4 skew = (float4)(0, 1, 2, 3) * (1 / 6.0f);
  const CornerVectors r = {first.x - convert_float4(x) + skew, first.y - convert_float4(y) + skew,
                           first.z - convert_float4(z) + skew};
  const float4 weights = 0.5f - (r.x * r.x + r.y * r.y + r.z * r.z);

  // Only the position along the diagonal is cut short, so nothing repeats in other directions.
  const uint4 along = as_uint4(z) + (int)cell.z;
  uint4 hashes = (as_uint4(x) + (int)cell.x - along) * 0x8DA6B343u +
                 (as_uint4(y) + (int)cell.y - along) * 0xD8163841u + (along & 255) * 0xCB1AB31Fu;
  hashes = (uint4)(hash_uint(hashes.x), hash_uint(hashes.y), hash_uint(hashes.z), hash_uint(hashes.w));
  const Simplex simplex = {r, weights > 0 ? weights : 0, hashes};
  return simplex;
}

static inline float sum_of_corners(float4 values) {
  return (values.x + values.z) + (values.y + values.w);
}

// Simplex noise, within [-1, 1].
float noise(float3 point) {
  const Simplex simplex = simplex_around(point);
  const CornerVectors r = simplex.offsets;
  const CornerVectors a = noise_vectors(simplex.hashes);
  const float4 squared = simplex.weights * simplex.weights;
  return 62 * sum_of_corners(squared * squared * (a.x * r.x + a.y * r.y + a.z * r.z));
}

// A smooth field with no divergence and a root-mean-square length of about 1. It is the exact curl of a
// potential to which each corner adds w(r) (b . r) a, with random vectors a and b.
float3 curl_noise(float3 point) {
  const Simplex simplex = simplex_around(point);
  const CornerVectors r = simplex.offsets;
  const CornerVectors a = noise_vectors(simplex.hashes);
  const CornerVectors b = noise_vectors(simplex.hashes >> 15);
  const float4 squared = simplex.weights * simplex.weights;
  const float4 of_b = squared * simplex.weights;
  const float4 of_r = squared * -6 * (b.x * r.x + b.y * r.y + b.z * r.z);
  const CornerVectors slope = {of_b * b.x + of_r * r.x, of_b * b.y + of_r * r.y, of_b * b.z + of_r * r.z};
  return 16.8f * (float3)(sum_of_corners(slope.y * a.z - slope.z * a.y),
                          sum_of_corners(slope.z * a.x - slope.x * a.z),
                          sum_of_corners(slope.x * a.y - slope.y * a.x));
}
