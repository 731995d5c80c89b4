// 4x4 matrices with the layout and conventions of glm::mat4: column after column, acting on column vectors.

#include "baton/mat3.cl"

// Floats and not float4s, so that it is aligned inside a struct as glm's is.
typedef struct {
  float m[16];
} mat4;

static inline mat4 mat4_from_columns(float4 x, float4 y, float4 z, float4 w) {
  const mat4 a = {{x.x, x.y, x.z, x.w, y.x, y.y, y.z, y.w, z.x, z.y, z.z, z.w, w.x, w.y, w.z, w.w}};
  return a;
}

static inline float4 mat4_column(mat4 a, int i) {
  return (float4)(a.m[4 * i], a.m[4 * i + 1], a.m[4 * i + 2], a.m[4 * i + 3]);
}

static inline float4 mat4_row(mat4 a, int i) {
  return (float4)(a.m[i], a.m[4 + i], a.m[8 + i], a.m[12 + i]);
}

// Applies `linear`, then moves by `translation`.
static inline mat4 mat4_affine(mat3 linear, float3 translation) {
  return mat4_from_columns((float4)(mat3_column(linear, 0), 0), (float4)(mat3_column(linear, 1), 0),
                           (float4)(mat3_column(linear, 2), 0), (float4)(translation, 1));
}

// The upper left 3x3.
static inline mat3 mat3_from_mat4(mat4 a) {
  return mat3_from_columns(mat4_column(a, 0).xyz, mat4_column(a, 1).xyz, mat4_column(a, 2).xyz);
}

static inline mat4 mat4_identity(void) {
  return mat4_affine(mat3_identity(), (float3)(0));
}

static inline mat4 mat4_transpose(mat4 a) {
  return mat4_from_columns(mat4_row(a, 0), mat4_row(a, 1), mat4_row(a, 2), mat4_row(a, 3));
}

static inline mat4 mat4_add(mat4 a, mat4 b) {
  for (int i = 0; i < 16; ++i) a.m[i] += b.m[i];
  return a;
}

static inline mat4 mat4_mul_scalar(mat4 a, float factor) {
  for (int i = 0; i < 16; ++i) a.m[i] *= factor;
  return a;
}

static inline float4 mat4_mul_vector(mat4 a, float4 v) {
  return mat4_column(a, 0) * v.x + mat4_column(a, 1) * v.y + mat4_column(a, 2) * v.z +
         mat4_column(a, 3) * v.w;
}

// For an affine matrix: there is no division by w.
static inline float3 mat4_transform_point(mat4 a, float3 point) {
  return mat4_mul_vector(a, (float4)(point, 1)).xyz;
}

static inline float3 mat4_transform_direction(mat4 a, float3 direction) {
  return mat3_mul_vector(mat3_from_mat4(a), direction);
}

// With the division by w.
static inline float3 mat4_project_point(mat4 a, float3 point) {
  const float4 clip = mat4_mul_vector(a, (float4)(point, 1));
  return clip.xyz / clip.w;
}

// a * b, which applies b first.
static inline mat4 mat4_mul(mat4 a, mat4 b) {
  return mat4_from_columns(mat4_mul_vector(a, mat4_column(b, 0)), mat4_mul_vector(a, mat4_column(b, 1)),
                           mat4_mul_vector(a, mat4_column(b, 2)), mat4_mul_vector(a, mat4_column(b, 3)));
}

// The vector whose dot product with any v is the determinant of the columns v, a, b, c.
static inline float4 mat4_cofactors(float4 a, float4 b, float4 c) {
  return (float4)(dot(a.yzw, cross(b.yzw, c.yzw)), -dot(a.xzw, cross(b.xzw, c.xzw)),
                  dot(a.xyw, cross(b.xyw, c.xyw)), -dot(a.xyz, cross(b.xyz, c.xyz)));
}

static inline float mat4_determinant(mat4 a) {
  return dot(mat4_column(a, 0), mat4_cofactors(mat4_column(a, 1), mat4_column(a, 2), mat4_column(a, 3)));
}

// Not finite for a singular matrix.
static inline mat4 mat4_inverse(mat4 a) {
  const float4 x = mat4_column(a, 0), y = mat4_column(a, 1), z = mat4_column(a, 2), w = mat4_column(a, 3);
  const mat4 cofactors = mat4_from_columns(mat4_cofactors(y, z, w), -mat4_cofactors(x, z, w),
                                           mat4_cofactors(x, y, w), -mat4_cofactors(x, y, z));
  return mat4_mul_scalar(mat4_transpose(cofactors), 1 / mat4_determinant(a));
}
