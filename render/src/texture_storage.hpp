#pragma once

#include "object_state.hpp"

namespace baton::render {

/// Asks GL about a level of the texture or renderbuffer `name`. No name makes it raise a GL error.
Shape describe(const Gl& gl, GLenum type, GLuint name, unsigned level = 0);

unsigned most_levels(TextureKind kind, glm::uvec3 size, bool is_multisampled);

/// Gives `state` a new GL object, or throws and leaves it as it was.
void allocate(Object::State& state, const TextureDescriptor& descriptor);

/// Points `state` at the host's object, or throws and leaves it as it was.
void adopt(Object::State& state, GLuint name);

inline GLint texture_parameter(const Gl& gl, GLuint texture, GLenum name) {
  GLint value = 0;
  gl.GetTextureParameteriv(texture, name, &value);
  return value;
}

}  // namespace baton::render
