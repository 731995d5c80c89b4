// The game: a lamp flies among pillars and collects gems. Nothing here knows of Baton.
#pragma once

#include <glm/gtc/matrix_transform.hpp>

#include "platform.hpp"

namespace game {

inline constexpr const char* box_vertex = R"(#version 450
layout(location = 0) uniform mat4 to_clip;
layout(location = 1) uniform vec3 centre;
layout(location = 2) uniform vec3 size;
out vec3 at;
void main() {
  ivec3 corner = ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1;  // a cube as a strip of 14
  at = centre + size * (corner - 0.5);
  gl_Position = to_clip * vec4(at, 1);
})";

inline constexpr const char* box_fragment = R"(#version 450
layout(location = 3) uniform vec3 lamp;
layout(location = 4) uniform vec3 glow;
in vec3 at;
out vec4 color;
void main() {
  vec3 normal = normalize(cross(dFdx(at), dFdy(at))), way = lamp - at;
  float lit = 5 * max(dot(normal, normalize(way)), 0) / (1 + dot(way, way)) + 0.12 + 0.06 * normal.y;
  float tile = 0.8 + 0.2 * mod(floor(at.x + 0.5) + floor(at.z), 2);
  color = vec4(vec3(0.3, 0.36, 0.46) * tile * lit + glow, 1);
})";

struct World {
  static constexpr int width = 960;
  static constexpr int height = 540;

  World() {
    const GLuint program = GL(glCreateProgram)();
    for (const auto& [stage, text] :
         {std::pair{GL_VERTEX_SHADER, box_vertex}, {GL_FRAGMENT_SHADER, box_fragment}}) {
      const GLuint shader = GL(glCreateShader)(stage);
      GL(glShaderSource)(shader, 1, &text, nullptr);
      GL(glCompileShader)(shader);
      GL(glAttachShader)(program, shader);
    }
    GLuint no_vertices = 0;
    GL(glCreateVertexArrays)(1, &no_vertices);
    // Set once, and never again: Baton leaves GL's state as it finds it.
    GL(glLinkProgram)(program);
    GL(glUseProgram)(program);
    GL(glBindVertexArray)(no_vertices);
    GL(glBindFramebuffer)(GL_FRAMEBUFFER, scene);
    GL(glViewport)(0, 0, width, height);
    GL(glEnable)(GL_DEPTH_TEST);
  }

  /// With no steering, the lamp finds its own way. True if it reached the gem, which then moves.
  bool update(float dt, glm::vec3 steering) {
    velocity +=
        (12.0f * (steering == glm::vec3{0} ? glm::normalize(gem - lamp) : steering) - 3.0f * velocity) * dt;
    lamp += velocity * dt;
    if (glm::distance(lamp, gem) > 0.4f) return false;
    const float angle = 2.4f * static_cast<float>(++score);
    gem = {2.6f * std::cos(angle), gem.y, 2.6f * std::sin(angle)};
    return true;
  }

  void draw() const {
    const glm::mat4 to_clip = projection * view;
    GL(glClear)(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    GL(glUniformMatrix4fv)(0, 1, GL_FALSE, &to_clip[0].x);
    GL(glUniform3fv)(3, 1, &lamp.x);
    draw_box({0, -0.1, 0}, {11, 0.2, 9.9});
    for (const float x : {-4.0f, 0.0f, 4.0f})
      for (const float z : {-3.5f, 3.5f}) draw_box({x, 0.9, z}, {0.6, 1.8, 0.6});
    draw_box(gem, glm::vec3{0.3f}, {0.2, 4, 2});
    draw_box(lamp, glm::vec3{0.15f}, glm::vec3{20});
  }

  static void draw_box(glm::vec3 centre, glm::vec3 size, glm::vec3 glow = {}) {
    GL(glUniform3fv)(1, 1, &centre.x);
    GL(glUniform3fv)(2, 1, &size.x);
    GL(glUniform3fv)(4, 1, &glow.x);
    GL(glDrawArrays)(GL_TRIANGLE_STRIP, 0, 14);
  }

  static GLuint new_framebuffer() {
    GLuint name = 0;
    GL(glCreateFramebuffers)(1, &name);
    return name;
  }

  static GLuint new_texture(GLenum format, GLuint framebuffer, GLenum attachment) {
    GLuint name = 0;
    GL(glCreateTextures)(GL_TEXTURE_2D, 1, &name);
    GL(glTextureStorage2D)(name, 1, format, width, height);
    GL(glNamedFramebufferTexture)(framebuffer, attachment, name, 0);
    return name;
  }

  GLuint scene = new_framebuffer();
  GLuint color = new_texture(GL_RGBA16F, scene, GL_COLOR_ATTACHMENT0);
  GLuint depth = new_texture(GL_DEPTH_COMPONENT24, scene, GL_DEPTH_ATTACHMENT);
  GLuint display = new_framebuffer();
  GLuint shown = new_texture(GL_RGBA8, display, GL_COLOR_ATTACHMENT0);
  glm::mat4 view = glm::lookAt(glm::vec3{2.5, 4.5, 8.5}, {0, 0.3, 0}, {0, 1, 0});
  glm::mat4 projection = glm::perspective(0.7f, 1.0f * width / height, 0.1f, 100.0f);
  glm::vec3 lamp{-3, 1, 0};
  glm::vec3 velocity{0, 0, 4};
  glm::vec3 gem{1.5, 1, 0};
  int score = 0;
};

}  // namespace game
