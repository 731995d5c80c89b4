// Sprites and ribbon segments: a strip of four corners for each record.
uniform vec4 viewport;
uniform float stretch;

out vec2 corner;  // from -1 to 1
out vec4 tint;
out float view_z;
#if IS_FLIPBOOK
uniform vec3 flipbook;  // columns, rows, frames a second
flat out vec3 frames;   // this one, the next, and the share of the next
#endif

// Something narrower than three pixels would flicker, so it is widened and dimmed by as much.
float widening(vec3 point, float width) {
  float pixel = 2.0 * abs((projection * vec4(point, 1.0)).w) / (abs(projection[1][1]) * viewport.w);
  return max(3.0 * pixel / max(width, 1e-20), 1.0);
}

void main() {
  corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
#if IS_RIBBON
  bool is_next = corner.x > 0.0;
  vec3 point = (view * vec4(is_next ? next_position : position, 1.0)).xyz;
  vec3 across = safe_normalize(cross(towards_camera(point), mat3(view) * (is_next ? next_tangent : tangent)), vec3(0.0, 1.0, 0.0));
  float width = is_next ? next_size : size;
  float widened = widening(point, width);
  point += across * (corner.y * 0.5 * width * widened);
  tint = is_next ? next_color : color;
  tint.a /= widened;
  corner.x = (is_next ? next_life : life) * 2.0 - 1.0;
#else
  vec3 point = (view * vec4(position, 1.0)).xyz;
  float widened = widening(point, size);
  vec2 extent = vec2(size * widened);
  float length_wanted = size;
#if IS_ALIGNED
  vec3 facing = towards_camera(point);
  vec3 motion = mat3(view) * velocity;
  motion -= facing * dot(motion, facing);
  vec3 along = safe_normalize(motion, vec3(1.0, 0.0, 0.0));
  vec3 across = cross(facing, along);
  length_wanted += stretch * length(motion);
  extent.x = max(extent.x, length_wanted);
#elif HAS_TEXTURE
  vec3 along = vec3(cos(rotation), sin(rotation), 0.0);
  vec3 across = vec3(-along.y, along.x, 0.0);
#else
  vec3 along = vec3(1.0, 0.0, 0.0);
  vec3 across = vec3(0.0, 1.0, 0.0);
#endif
  point += (along * corner.x * extent.x + across * corner.y * extent.y) * 0.5;
  tint = color;
  tint.a *= length_wanted / max(extent.x * widened, 1e-20);
#endif

#if IS_FLIPBOOK
  float count = flipbook.x * flipbook.y;
  float frame = flipbook.z > 0.0 ? age * flipbook.z : life * (count - 1.0);
  frames = vec3(mod(floor(frame) + vec2(0.5, 1.5), count) - 0.5, fract(frame));
#endif
  gl_Position = projection * vec4(point, 1.0);
  view_z = point.z;
}
