// 3x3 matrices with the layout and conventions of glm::mat3: column after column, acting on column vectors.

typedef struct {
  float m[9];
} mat3;

static inline mat3 mat3_from_columns(float3 x, float3 y, float3 z) {
  const mat3 a = {{x.x, x.y, x.z, y.x, y.y, y.z, z.x, z.y, z.z}};
  return a;
}

static inline float3 mat3_column(mat3 a, int i) {
  return (float3)(a.m[3 * i], a.m[3 * i + 1], a.m[3 * i + 2]);
}

static inline float3 mat3_row(mat3 a, int i) {
  return (float3)(a.m[i], a.m[3 + i], a.m[6 + i]);
}

static inline mat3 mat3_scaling(float3 factors) {
  const mat3 a = {{factors.x, 0, 0, 0, factors.y, 0, 0, 0, factors.z}};
  return a;
}

static inline mat3 mat3_identity(void) {
  return mat3_scaling((float3)(1));
}

static inline mat3 mat3_transpose(mat3 a) {
  return mat3_from_columns(mat3_row(a, 0), mat3_row(a, 1), mat3_row(a, 2));
}

static inline mat3 mat3_add(mat3 a, mat3 b) {
  for (int i = 0; i < 9; ++i) a.m[i] += b.m[i];
  return a;
}

static inline mat3 mat3_mul_scalar(mat3 a, float factor) {
  for (int i = 0; i < 9; ++i) a.m[i] *= factor;
  return a;
}

static inline float3 mat3_mul_vector(mat3 a, float3 v) {
  return mat3_column(a, 0) * v.x + mat3_column(a, 1) * v.y + mat3_column(a, 2) * v.z;
}

// a * b, which applies b first.
static inline mat3 mat3_mul(mat3 a, mat3 b) {
  return mat3_from_columns(mat3_mul_vector(a, mat3_column(b, 0)), mat3_mul_vector(a, mat3_column(b, 1)),
                           mat3_mul_vector(a, mat3_column(b, 2)));
}

static inline float mat3_determinant(mat3 a) {
  return dot(mat3_column(a, 0), cross(mat3_column(a, 1), mat3_column(a, 2)));
}

// Not finite for a singular matrix.
static inline mat3 mat3_inverse(mat3 a) {
  const float3 x = mat3_column(a, 0), y = mat3_column(a, 1), z = mat3_column(a, 2);
  const mat3 cofactors = mat3_from_columns(cross(y, z), cross(z, x), cross(x, y));
  return mat3_mul_scalar(mat3_transpose(cofactors), 1 / mat3_determinant(a));
}
