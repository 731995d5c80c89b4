#include "particles/typical_particles.hpp"

#include <numeric>

namespace baton::bench {
namespace {

constexpr std::string_view point_fragment =
    "#version 450\nflat in vec3 light; out vec4 color; void main() { color = vec4(light, 0.0); }";

GlProgram typical_step(const render::Context& gl, std::string_view preamble) {
  return {gl, {{GL_COMPUTE_SHADER, glsl(preamble, {"lists.glsl", "fountain.glsl", "typical_step.glsl"})}}};
}

// And after them, the total.
std::vector<std::uint32_t> first_slots(std::span<const Fountain> fountains,
                                       std::span<const Placement> placements) {
  std::vector<std::uint32_t> slots{0};
  for (const Placement& placement : placements)
    slots.push_back(slots.back() + fountains[placement.fountain].capacity());
  return slots;
}

}  // namespace

TypicalParticles::TypicalParticles(const render::Context& gl, std::span<const Fountain> fountains,
                                   std::span<const Placement> placements)
    : context_{gl},
      first_slots_{first_slots(fountains, placements)},
      particles_{gl, {.count = first_slots_.back()}},
      alive_{{{gl, {.count = first_slots_.back()}}, {gl, {.count = first_slots_.back()}}}},
      dead_{gl, {.count = first_slots_.back()}},
      counts_{gl, {.count = 3 * placements.size()}},
      simulate_{typical_step(gl, "")},
      emit_{typical_step(gl, "#define EMIT")},
      points_{gl,
              {{GL_VERTEX_SHADER, glsl("", {"lists.glsl", "typical_points.glsl"})},
               {GL_FRAGMENT_SHADER, point_fragment}}},
      vertex_array_{render::create_name<&render::Gl::CreateVertexArrays, &render::Gl::DeleteVertexArrays>(
          gl, "points")} {
  std::vector<glm::uvec4> counts;
  for (const Placement& placement : placements) {
    const glm::uvec4 draw_command{0, 1, first_slots_[emitters_.size()], 0};
    const Fountain& fountain = emitters_.emplace_back(fountains[placement.fountain], placement).fountain();
    counts.insert(counts.end(), {draw_command, draw_command, {fountain.capacity(), 0, 0, 0}});
  }
  counts_.write(counts);
  std::vector<std::uint32_t> every_slot(dead_.size());
  std::iota(every_slot.begin(), every_slot.end(), 0);
  dead_.write(every_slot);
}

void TypicalParticles::bind() const {
  const std::array names{particles_.name(), alive_.at(side_).name(), alive_.at(1 - side_).name(),
                         dead_.name(), counts_.name()};
  context_.state().gl.BindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, names.size(), names.data());
}

void TypicalParticles::step(std::span<const Placement> placements) {
  const render::Gl& gl = context_.state().gl;
  bind();
  for (const GlProgram* program : {&simulate_, &emit_}) {
    gl.UseProgram(program->name());
    const Fountain* current = nullptr;
    for (GLuint i = 0; i < emitters_.size(); ++i) {
      GlEmitter& emitter = emitters_[i];
      if (std::exchange(current, &emitter.fountain()) != &emitter.fountain())
        emitter.set_fountain_uniforms(gl, program->name());
      gl.Uniform3ui(0, 3 * i, first_slots_[i], side_);
      dispatch_items(gl, program == &emit_ ? emitter.set_birth_uniforms(gl, placements[i].position)
                                           : first_slots_[i + 1] - first_slots_[i]);
    }
    gl.MemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_COMMAND_BARRIER_BIT);
  }
  side_ = 1 - side_;
}

void TypicalParticles::draw(const glm::mat4& to_clip, glm::vec2 picture_size) const {
  const render::Gl& gl = context_.state().gl;
  bind();
  gl.UseProgram(points_.name());
  gl.UniformMatrix4fv(0, 1, GL_FALSE, &to_clip[0].x);
  gl.Uniform2f(4, picture_size.x / 2, picture_size.y / 2);
  gl.BindVertexArray(vertex_array_.get());
  gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, counts_.name());
  gl.Enable(GL_BLEND);
  gl.BlendFunc(GL_ONE, GL_ONE);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes the offset as a pointer.
  gl.MultiDrawArraysIndirect(GL_POINTS, reinterpret_cast<const void*>(side_ * sizeof(glm::uvec4)),
                             static_cast<GLsizei>(emitters_.size()), 3 * sizeof(glm::uvec4));
  gl.Disable(GL_BLEND);
}

}  // namespace baton::bench
