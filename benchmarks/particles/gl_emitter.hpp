#pragma once

#include <baton/core/embedded.hpp>

#include "gl_program.hpp"
#include "particles/fountain.hpp"

namespace baton::bench {

/// The files of benchmarks/shaders.
EmbeddedFiles contender_shaders();
std::string_view shader_file(std::string_view name);
/// `#version`, `preamble`, and then those files.
std::string glsl(std::string_view preamble, std::initializer_list<std::string_view> files);

/// Covers `items` with fountain.glsl's groups.
void dispatch_items(const render::Gl& gl, std::uint32_t items);

/// The host's side of one placed fountain in a GL contender: the uniforms of fountain.glsl.
class GlEmitter {
 public:
  GlEmitter(const Fountain& fountain, const Placement& placement);

  const Fountain& fountain() const { return *fountain_; }
  /// Those that all placements of a fountain share.
  void set_fountain_uniforms(const render::Gl& gl, GLuint program) const;
  /// Those of the next step, in which it moves to `position`. Returns how many births are due.
  std::uint32_t set_birth_uniforms(const render::Gl& gl, glm::vec3 position);

 private:
  const Fountain* fountain_;
  Placement placement_;
  std::uint64_t interval_;  // between births, in ticks with 32 bits of fraction
  std::uint64_t births_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace baton::bench
