#pragma once

#include "link.hpp"

namespace baton::bench {

/// A GLSL program for a hand-written contender: `GlProgram{gl, {{GL_COMPUTE_SHADER, source}}}`.
class GlProgram {
 public:
  GlProgram(const render::Context& gl, std::initializer_list<render::Stage> stages)
      : name_{gl, render::link_program(render::enter(gl, "contender"), stages, "contender"),
              [](const render::Gl& table, GLuint program) { table.DeleteProgram(program); }} {}

  GLuint name() const { return name_.get(); }

 private:
  render::Name name_;
};

}  // namespace baton::bench
