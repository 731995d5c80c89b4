// Light in fixed point: three channels in one 64-bit word, or a word each where GLSL has no 64-bit atomics.
// As in the published designs, a pixel brighter than 128 wraps.
#if defined(GL_NV_gpu_shader5) && defined(GL_NV_shader_atomic_int64)
#extension GL_NV_gpu_shader5 : require
#extension GL_NV_shader_atomic_int64 : require
layout(std430, binding = 2) restrict buffer Sums { uint64_t sums[]; };

void add_units(int pixel, uvec3 units) {
  atomicAdd(sums[pixel], uint64_t(units.r) | uint64_t(units.g) << 21 | uint64_t(units.b) << 42);
}
uvec3 units_at(int pixel) {
  uint64_t word = sums[pixel];
  return uvec3(uint(word), uint(word >> 21), uint(word >> 42)) & 0x1FFFFFu;
}
void clear_units(int pixel) { sums[pixel] = 0UL; }
#else
layout(std430, binding = 2) restrict buffer Sums { uvec4 sums[]; };

void add_units(int pixel, uvec3 units) {
  atomicAdd(sums[pixel].r, units.r);
  atomicAdd(sums[pixel].g, units.g);
  atomicAdd(sums[pixel].b, units.b);
}
uvec3 units_at(int pixel) { return sums[pixel].rgb; }
void clear_units(int pixel) { sums[pixel] = uvec4(0); }
#endif

const ivec2 picture_size = ivec2(1920, 1080);
const float units_in_one = 16384.0;

vec3 scene_at(ivec2 at) {
  int pixel = at.y * picture_size.x + at.x;
  uvec3 units = units_at(pixel);
#ifdef LAST_READ
  if (units != uvec3(0)) clear_units(pixel);
#endif
  return vec3(units) / units_in_one;
}
