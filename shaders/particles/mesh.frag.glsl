in vec3 view_normal;
in vec3 view_point;
in vec3 tint;
out vec4 opaque;

// Lit from the camera, so that a face that is turned to it has the particle's own colour.
void main() {
  float facing = abs(dot(safe_normalize(view_normal, vec3(0.0, 0.0, 1.0)), towards_camera(view_point)));
  opaque = vec4(for_target(tint * (0.2 + 0.8 * facing)), 1.0);
}
