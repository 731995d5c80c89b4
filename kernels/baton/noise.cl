#include "baton/hash.cl"

// The noise repeats after this distance along (1, 1, 1), and has features of about one unit.
#define NOISE_PERIOD 128.0f

// Three numbers in [-1, 1] from the low 15 bits.
float3 noise_vector(uint bits) {
  return convert_float3((uint3)(bits, bits >> 5, bits >> 10) & 31) * (2 / 31.0f) - 1;
}

// The simplex around a point: the offset from each corner, and its hash.
void find_simplex(float3 point, float3 offsets[4], uint hashes[4]) {
  const float3 cell = floor(point + (point.x + point.y + point.z) * (1 / 3.0f));
  const float3 first = point - cell + (cell.x + cell.y + cell.z) * (1 / 6.0f);
  const int xy = first.x >= first.y;
  const int yz = first.y >= first.z;
  const int xz = first.x >= first.z;
  const int3 rank = (int3)(xy + xz, 1 - xy + yz, 2 - xz - yz);
  const int3 origin = convert_int3(cell);
#pragma unroll
  for (int corner = 0; corner < 4; ++corner) {
    const int3 step = (rank + corner + 1) >> 2;  // 1 where rank >= 3 - corner, which Oclgrind makes 255
    const uint3 lattice = as_uint3(origin + step);
    offsets[corner] = first - convert_float3(step) + corner * (1 / 6.0f);
    // Only the position along the diagonal is cut short, so nothing repeats in other directions.
    hashes[corner] = hash_uint((lattice.x - lattice.z) * 0x8DA6B343u + (lattice.y - lattice.z) * 0xD8163841u +
                               (lattice.z & 255) * 0xCB1AB31Fu);
  }
}

// Simplex noise, within [-1, 1].
float noise(float3 point) {
  float3 offsets[4];
  uint hashes[4];
  find_simplex(point, offsets, hashes);
  float sum = 0;
#pragma unroll
  for (int corner = 0; corner < 4; ++corner) {
    const float weight = fmax(0.5f - dot(offsets[corner], offsets[corner]), 0.0f);
    sum += weight * weight * weight * weight * dot(noise_vector(hashes[corner]), offsets[corner]);
  }
  return 62 * sum;
}

// A smooth field with no divergence and a root-mean-square length of about 1. It is the exact curl of a
// potential to which each corner adds w(r) (b . r) a, with random vectors a and b.
float3 curl_noise(float3 point) {
  float3 offsets[4];
  uint hashes[4];
  find_simplex(point, offsets, hashes);
  float3 sum = 0;
#pragma unroll
  for (int corner = 0; corner < 4; ++corner) {
    const float3 r = offsets[corner];
    const float3 b = noise_vector(hashes[corner] >> 15);
    const float weight = fmax(0.5f - dot(r, r), 0.0f);
    sum += cross(weight * weight * (weight * b - 6 * dot(b, r) * r), noise_vector(hashes[corner]));
  }
  return 16.8f * sum;
}
