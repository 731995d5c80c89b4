#include <baton/core/error.hpp>
#include <baton/render/shader.hpp>

#include "link.hpp"

namespace baton::render {
namespace {

// Empty if the step whose outcome is in `status` succeeded.
std::string failure_log(GLuint name, GLenum status, PFNGLGETSHADERIVPROC get,
                        PFNGLGETSHADERINFOLOGPROC get_log) {
  GLint succeeded = GL_FALSE;
  get(name, status, &succeeded);
  if (succeeded == GL_TRUE) return {};
  GLint length = 0;
  get(name, GL_INFO_LOG_LENGTH, &length);
  std::string log(length, '\0');
  get_log(name, length, &length, log.data());
  log.resize(length);
  return "\n" + log;
}

}  // namespace

GLuint link_program(const Gl& gl, std::initializer_list<Stage> stages, std::string_view label) {
  const GLuint program = gl.CreateProgram();
  std::string log;
  for (const Stage& stage : stages) {
    const GLuint shader = gl.CreateShader(stage.kind);
    const char* text = stage.source.empty() ? "" : stage.source.data();
    const auto length = static_cast<GLint>(stage.source.size());
    gl.ShaderSource(shader, 1, &text, &length);
    gl.CompileShader(shader);
    log += failure_log(shader, GL_COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog);
    gl.AttachShader(program, shader);
    gl.DeleteShader(shader);
  }
  if (log.empty()) {
    gl.LinkProgram(program);
    log = failure_log(program, GL_LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog);
  }
  if (log.empty()) return program;
  gl.DeleteProgram(program);
  throw Error{ErrorCode::build_failed, label, "did not compile:" + log};
}

struct Shader::State {
  Name name;
  std::string label;

  template <auto Setter, class... Values>
  void set(const char* uniform, Values... values) const {
    const Gl& gl = enter(name.context(), label);
    const GLint location = gl.GetUniformLocation(name.get(), uniform);
    if (location < 0)
      throw Error{ErrorCode::invalid_argument, label, std::string{"uses no uniform named '"} + uniform + "'"};
    (gl.*Setter)(name.get(), location, 1, values...);
    check(name.context(), label);
  }
};

Shader::Shader(const Context& context, const ShaderDescriptor& descriptor) {
  const GLuint program = link_program(
      enter(context, descriptor.label),
      {{GL_VERTEX_SHADER, descriptor.vertex}, {GL_FRAGMENT_SHADER, descriptor.fragment}}, descriptor.label);
  state_ = std::make_unique<State>(
      State{{context, program, [](const Gl& gl, GLuint old) { gl.DeleteProgram(old); }}, descriptor.label});
}

Shader::Shader(Shader&&) noexcept = default;
Shader& Shader::operator=(Shader&&) noexcept = default;
Shader::~Shader() = default;

bool Shader::uses(const char* uniform) const {
  return enter(context(), state_->label).GetUniformLocation(name(), uniform) >= 0;
}

void Shader::set(const char* uniform, float value) const {
  state_->set<&Gl::ProgramUniform1fv>(uniform, &value);
}

void Shader::set(const char* uniform, glm::vec2 value) const {
  state_->set<&Gl::ProgramUniform2fv>(uniform, &value.x);
}

void Shader::set(const char* uniform, glm::vec3 value) const {
  state_->set<&Gl::ProgramUniform3fv>(uniform, &value.x);
}

void Shader::set(const char* uniform, glm::vec4 value) const {
  state_->set<&Gl::ProgramUniform4fv>(uniform, &value.x);
}

void Shader::set(const char* uniform, const glm::mat4& value) const {
  state_->set<&Gl::ProgramUniformMatrix4fv>(uniform, GLboolean{GL_FALSE}, &value[0].x);
}

unsigned Shader::name() const {
  return state_->name.get();
}

const Context& Shader::context() const {
  return state_->name.context();
}

}  // namespace baton::render
