#include "particles/gl_emitter.hpp"

#include <stdexcept>

namespace baton::bench {

namespace {

// Baton's clock and seeds, which its random numbers follow from.
constexpr std::uint64_t ticks_per_step = 2048;
constexpr std::uint64_t ticks_per_second = 60 * ticks_per_step;
constexpr std::uint64_t first_tick = (std::uint64_t{1} << 32) - ticks_per_second - 1001;

constexpr double dense_rate = 2e6;

std::uint32_t low_word(std::uint64_t value) {
  return static_cast<std::uint32_t>(value);
}

std::uint32_t instance_seed(std::uint64_t seed) {
  constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
  seed *= golden;
  return low_word((seed ^ seed >> 32) * golden >> 32);
}

}  // namespace

std::string_view shader_file(std::string_view name) {
  if (const auto text = contender_shaders().find(name)) return *text;
  throw std::logic_error{"no shader is called " + std::string{name}};
}

std::string glsl(std::string_view preamble, std::initializer_list<std::string_view> files) {
  std::string source = "#version 450\n";
  source.append(preamble) += '\n';
  for (const std::string_view file : files) source += shader_file(file);
  return source;
}

void dispatch_items(const render::Gl& gl, std::uint32_t items) {
  const GLuint groups = items / 256 + 1;
  const GLuint rows = groups / 65535 + 1;
  gl.DispatchCompute((groups + rows - 1) / rows, rows, 1);
}

GlEmitter::GlEmitter(const Fountain& fountain, const Placement& placement)
    : fountain_{&fountain},
      placement_{placement},
      interval_{static_cast<std::uint64_t>(std::ceil(ticks_per_second * 0x1p32 / fountain.rate()))} {}

void GlEmitter::set_fountain_uniforms(const render::Gl& gl, GLuint program) const {
  const Fountain& f = *fountain_;
  // GL refuses a uniform that the shader does not use.
  const auto has = [&](const char* name) { return gl.GetUniformLocation(program, name) >= 0; };
  if (has("colors")) gl.Uniform4fv(1, 3, &f.colors[0].x);
  if (has("drag_and_bounce")) gl.Uniform2f(4, f.drag, f.bounce);
  if (has("capacity")) gl.Uniform1ui(11, f.capacity());
  if (!has("births")) return;
  gl.Uniform1ui(16, f.rate() >= dense_rate ? 63 : 0);
  gl.Uniform4f(9, f.lifetime.min, f.lifetime.max, f.speed.min, f.speed.max);
  gl.Uniform4f(10, f.velocity.x, f.velocity.y, f.velocity.z, f.radius);
}

std::uint32_t GlEmitter::set_birth_uniforms(const render::Gl& gl, glm::vec3 position) {
  const std::uint64_t end = ++steps_ * ticks_per_step;
  const std::uint64_t next = interval_ / 2 + births_ * interval_;
  const std::uint64_t due = next <= end << 32 ? ((end << 32) - next) / interval_ + 1 : 0;
  const std::uint64_t first = (first_tick << 32) + next;
  const std::array<glm::vec4, 2> path{{{std::exchange(placement_.position, position), 0}, {position, 0}}};
  gl.Uniform4ui(5, low_word(due), low_word(births_ % fountain_->capacity()), instance_seed(placement_.seed),
                low_word(first_tick + end));
  gl.Uniform4ui(6, low_word(first), low_word(first >> 32), low_word(interval_), low_word(interval_ >> 32));
  gl.Uniform4fv(7, 2, &path[0].x);
  births_ += due;
  return low_word(due);
}

}  // namespace baton::bench
