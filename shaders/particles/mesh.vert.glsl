// The mesh's own `vertex_position`, `vertex_normal` and `vertex_color` follow the record's attributes.
out vec3 view_normal;
out vec3 view_point;
out vec3 tint;

vec3 turned(vec3 v) {
#if IS_ALIGNED
  // The mesh's y axis follows the velocity, and it spins about that.
  vec3 y = safe_normalize(velocity, vec3(0.0, 1.0, 0.0));
  vec3 x = safe_normalize(cross(y, vec3(0.0, 0.0, 1.0)), vec3(1.0, 0.0, 0.0));
  v = mat3(x, y, cross(x, y)) * v;
  vec3 axis = y;
#endif
  v = mix(axis * dot(axis, v), v, cos(rotation)) + cross(axis, v) * sin(rotation);
#if IS_LOCAL && !IS_ALIGNED
  v += 2.0 * cross(orientation.xyz, cross(orientation.xyz, v) + orientation.w * v);
#endif
  return v;
}

void main() {
  view_point = (view * vec4(position + turned(vertex_position) * size, 1.0)).xyz;
  view_normal = mat3(view) * turned(vertex_normal);
  tint = color.rgb * vertex_color;
  gl_Position = projection * vec4(view_point, 1.0);
}
