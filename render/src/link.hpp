#pragma once

#include <initializer_list>

#include "opengl.hpp"

namespace baton::render {

struct Stage {
  GLenum kind;
  std::string_view source;
};

/// Compiles and links a program, or throws `build_failed` with the log.
GLuint link_program(const Gl& gl, std::initializer_list<Stage> stages, std::string_view label);

}  // namespace baton::render
