#pragma once

#include <array>

#include "opengl.hpp"

namespace baton::render {

/// Gives one piece of GL state a value until the end of the scope, then puts the host's back.
template <class Value, class Setter>
class [[nodiscard]] Override {
 public:
  Override(Value old, Value wanted, Setter set) : old_{old}, set_{set}, changed_{old != wanted} {
    if (changed_) set_(wanted);
  }
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() {
    if (changed_) set_(old_);
  }

 private:
  Value old_;
  Setter set_;
  bool changed_;
};

inline GLuint get_integer(const Gl& gl, GLenum name) {
  GLint value = 0;
  gl.GetIntegerv(name, &value);
  return value;
}

/// State that GL keeps per draw buffer, viewport or unit is read and set at index 0 only.
inline GLuint get_first_integer(const Gl& gl, GLenum name) {
  GLint value = 0;
  gl.GetIntegeri_v(name, 0, &value);
  return value;
}

inline auto override_switch(const Gl& gl, GLenum name, bool on) {
  return Override{gl.IsEnabled(name) == GL_TRUE, on,
                  [&gl, name](bool value) { (value ? gl.Enable : gl.Disable)(name); }};
}

inline auto override_first_switch(const Gl& gl, GLenum name, bool on) {
  return Override{gl.IsEnabledi(name, 0) == GL_TRUE, on,
                  [&gl, name](bool value) { (value ? gl.Enablei : gl.Disablei)(name, 0); }};
}

/// A program that the host has deleted lasts only while it is current, and cannot be put back.
inline auto override_program(const Gl& gl, GLuint program) {
  return Override{get_integer(gl, GL_CURRENT_PROGRAM), program,
                  [&gl](GLuint name) { gl.UseProgram(gl.IsProgram(name) == GL_TRUE ? name : 0); }};
}

/// The state that a clear, a blit and a draw all obey, set so that they write every pixel as it is.
class PlainWrites {
 public:
  explicit PlainWrites(const Gl& gl)
      : scissor_{override_first_switch(gl, GL_SCISSOR_TEST, false)},
        discard_{override_switch(gl, GL_RASTERIZER_DISCARD, false)},
        mask_{color_mask(gl), {GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE}, SetMask{gl}} {}

 private:
  using Mask = std::array<GLboolean, 4>;
  struct SetMask {
    const Gl& gl;
    void operator()(Mask mask) const { gl.ColorMaski(0, mask[0], mask[1], mask[2], mask[3]); }
  };
  static Mask color_mask(const Gl& gl) {
    Mask mask{};
    gl.GetBooleani_v(GL_COLOR_WRITEMASK, 0, mask.data());
    return mask;
  }

  decltype(override_first_switch(std::declval<Gl>(), 0, false)) scissor_;
  decltype(override_switch(std::declval<Gl>(), 0, false)) discard_;
  Override<Mask, SetMask> mask_;
};

inline auto override_depth_writes(const Gl& gl, bool on) {
  return Override{get_integer(gl, GL_DEPTH_WRITEMASK) != 0, on,
                  [&gl](bool value) { gl.DepthMask(value ? GL_TRUE : GL_FALSE); }};
}

}  // namespace baton::render
