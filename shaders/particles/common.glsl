// Before this come the version, the switches, and the record's attributes as inputs of the vertex shader.
uniform mat4 view;
uniform mat4 projection;

bool is_orthographic() {
  return projection[3][3] != 0.0;
}

// In view space.
vec3 towards_camera(vec3 point) {
  return is_orthographic() ? vec3(0.0, 0.0, 1.0) : normalize(-point);
}

vec3 safe_normalize(vec3 v, vec3 otherwise) {
  return dot(v, v) > 1e-20 ? normalize(v) : otherwise;
}

// An 8-bit target that GL does not know to be sRGB is written encoded, as its host does.
uniform float encodes;

vec3 for_target(vec3 c) {
  return encodes == 0.0 ? c : mix(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, 12.92 * c, lessThanEqual(c, vec3(0.0031308)));
}
