#pragma once

#include <string_view>

#include <glm/mat4x4.hpp>

#include <baton/core/embedded.hpp>
#include <baton/render/context.hpp>

namespace baton::render {

/// The files of `shaders/`.
EmbeddedFiles shader_library();

/// The GLSL that a `Shader` is linked from.
struct ShaderDescriptor {
  std::string_view vertex;  ///< GLSL text, with its `#version` line.
  std::string_view fragment;
  std::string label = "shader";
};

/// A linked GLSL program for drawing. Building throws `build_failed` with the compiler's log.
class Shader {
 public:
  Shader(const Context& context, const ShaderDescriptor& descriptor);
  Shader(Shader&&) noexcept;
  Shader& operator=(Shader&&) noexcept;
  ~Shader();

  bool uses(const char* uniform) const;
  /// Sets a uniform. Throws if the program has none of that name in use.
  void set(const char* uniform, float value) const;
  void set(const char* uniform, glm::vec2 value) const;
  void set(const char* uniform, glm::vec3 value) const;
  void set(const char* uniform, glm::vec4 value) const;
  void set(const char* uniform, const glm::mat4& value) const;

  unsigned name() const;
  const Context& context() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace baton::render
