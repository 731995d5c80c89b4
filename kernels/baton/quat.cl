// Quaternions with the layout and conventions of glm::quat. Angles are in radians, and a function that takes
// a quaternion as a rotation wants it of length 1.

#include "baton/mat3.cl"

typedef struct {
  float x, y, z, w;
} quat;

static inline quat quat_from_xyzw(float4 v) {
  const quat q = {v.x, v.y, v.z, v.w};
  return q;
}

static inline float4 quat_xyzw(quat q) {
  return (float4)(q.x, q.y, q.z, q.w);
}

static inline quat quat_identity(void) {
  return quat_from_xyzw((float4)(0, 0, 0, 1));
}

// `axis` has length 1.
static inline quat quat_from_angle_axis(float angle, float3 axis) {
  return quat_from_xyzw((float4)(axis * sin(angle / 2), cos(angle / 2)));
}

static inline float quat_dot(quat a, quat b) {
  return dot(quat_xyzw(a), quat_xyzw(b));
}

// The identity for a quaternion of length 0.
static inline quat quat_normalize(quat q) {
  return quat_dot(q, q) == 0 ? quat_identity() : quat_from_xyzw(normalize(quat_xyzw(q)));
}

static inline quat quat_conjugate(quat q) {
  return quat_from_xyzw((float4)(-q.x, -q.y, -q.z, q.w));
}

static inline quat quat_inverse(quat q) {
  return quat_from_xyzw(quat_xyzw(quat_conjugate(q)) / quat_dot(q, q));
}

// a * b, which applies b first.
static inline quat quat_mul(quat a, quat b) {
  const float3 u = quat_xyzw(a).xyz, v = quat_xyzw(b).xyz;
  return quat_from_xyzw((float4)(a.w * v + b.w * u + cross(u, v), a.w * b.w - dot(u, v)));
}

static inline float3 quat_rotate(quat q, float3 v) {
  const float3 axis = quat_xyzw(q).xyz;
  const float3 twice_across = 2 * cross(axis, v);
  return v + q.w * twice_across + cross(axis, twice_across);
}

// At a steady rate, the short way round.
static inline quat quat_slerp(quat a, quat b, float t) {
  const float4 from = quat_xyzw(a), to = quat_dot(a, b) < 0 ? -quat_xyzw(b) : quat_xyzw(b);
  const float cosine = dot(from, to);
  if (cosine > 1 - FLT_EPSILON) return quat_from_xyzw(from + (to - from) * t);
  const float angle = acos(cosine);
  return quat_from_xyzw((from * sin((1 - t) * angle) + to * sin(t * angle)) / sin(angle));
}

static inline mat3 mat3_from_quat(quat q) {
  return mat3_from_columns(quat_rotate(q, (float3)(1, 0, 0)), quat_rotate(q, (float3)(0, 1, 0)),
                           quat_rotate(q, (float3)(0, 0, 1)));
}

// `a` is a rotation. Its elements give 4 q q^T, whose column with the largest diagonal is the most accurate
// multiple of q (Shepperd, 1978).
static inline quat quat_from_mat3(mat3 a) {
  const float3 x = mat3_column(a, 0), y = mat3_column(a, 1), z = mat3_column(a, 2);
  const float4 squares = 1 + (float4)(x.x - y.y - z.z, y.y - x.x - z.z, z.z - x.x - y.y, x.x + y.y + z.z);
  const float3 with_w = (float3)(y.z - z.y, z.x - x.z, x.y - y.x);
  const float xy = x.y + y.x, xz = x.z + z.x, yz = y.z + z.y;
  const float largest = fmax(fmax(squares.x, squares.y), fmax(squares.z, squares.w));
  const float4 column = largest == squares.w   ? (float4)(with_w, largest)
                        : largest == squares.x ? (float4)(largest, xy, xz, with_w.x)
                        : largest == squares.y ? (float4)(xy, largest, yz, with_w.y)
                                               : (float4)(xz, yz, largest, with_w.z);
  return quat_from_xyzw(column / (2 * sqrt(largest)));
}
