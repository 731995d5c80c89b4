#pragma once

#include <array>
#include <map>
#include <stdexcept>
#include <vector>

#include <SDL.h>
#include <glad/gl.h>

namespace sdl_host {

/// A game's renderer, which has never heard of Baton: its own window, loader, targets and debug callback.
class Game {
 public:
  using Pixel = std::array<float, 4>;
  static constexpr Pixel sky{0, 0, 0.25f, 1};

  Game() {
    require(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 4);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    window_ = SDL_CreateWindow("game", 0, 0, 64, 64, SDL_WINDOW_OPENGL);
    require(window_ != nullptr);
    context_ = SDL_GL_CreateContext(window_);
    require(context_ != nullptr);
    require(gladLoadGLContext(&gl, reinterpret_cast<GLADloadfunc>(SDL_GL_GetProcAddress)) != 0);

    gl.DebugMessageCallback(
        [](GLenum, GLenum type, GLuint, GLenum, GLsizei, const GLchar*, const void* count) {
          *static_cast<int*>(const_cast<void*>(count)) += type == GL_DEBUG_TYPE_ERROR ? 1 : 0;
        },
        &reported_errors);
    gl.Enable(GL_DEBUG_OUTPUT);
    gl.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    gl.GenTextures(1, &color);
    gl.GenTextures(1, &depth);
    gl.GenFramebuffers(1, &framebuffer_);
  }
  Game(const Game&) = delete;
  Game& operator=(const Game&) = delete;
  ~Game() {
    SDL_GL_DeleteContext(context_);
    SDL_DestroyWindow(window_);
    SDL_Quit();
  }

  /// Respecifies the targets, which keep their names.
  void resize(int side) {
    side_ = side;
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl.BindTexture(GL_TEXTURE_2D, color);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, side, side, 0, GL_RGBA, GL_FLOAT, nullptr);
    gl.FramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, color, 0);
    gl.BindTexture(GL_TEXTURE_2D, depth);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH24_STENCIL8, side, side, 0, GL_DEPTH_STENCIL,
                  GL_UNSIGNED_INT_24_8, nullptr);
    gl.FramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, depth, 0);
  }

  /// The sky, and a near wall over the left half. It leaves the wall's scissor on.
  void draw_scene() const {
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    gl.Viewport(0, 0, side_, side_);
    gl.Disable(GL_SCISSOR_TEST);
    gl.ClearBufferfv(GL_COLOR, 0, sky.data());
    gl.ClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    gl.Enable(GL_SCISSOR_TEST);
    gl.Scissor(0, 0, side_ / 2, side_);
    gl.ClearBufferfi(GL_DEPTH_STENCIL, 0, 0.1f, 0);
  }

  void present() const {
    gl.Disable(GL_SCISSOR_TEST);
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl.BlitFramebuffer(0, 0, side_, side_, 0, 0, 64, 64, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    SDL_GL_SwapWindow(window_);
  }

  /// At a share of the picture's width and height.
  Pixel pixel(float x, float y) const {
    Pixel value{};
    const auto side = static_cast<float>(side_);
    gl.ReadPixels(static_cast<int>(x * side), static_cast<int>(y * side), 1, 1, GL_RGBA, GL_FLOAT,
                  value.data());
    return value;
  }

  std::map<GLenum, std::array<GLint, 4>> state() const {
    std::map<GLenum, std::array<GLint, 4>> values;
    for (const GLenum name :
         {GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_VIEWPORT, GL_SCISSOR_TEST,
          GL_SCISSOR_BOX, GL_BLEND, GL_BLEND_SRC_RGB, GL_DEPTH_TEST, GL_DEPTH_WRITEMASK, GL_CURRENT_PROGRAM,
          GL_VERTEX_ARRAY_BINDING, GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_FRAMEBUFFER_SRGB,
          GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_PACK_ALIGNMENT})
      gl.GetIntegerv(name, values[name].data());
    return values;
  }

  GladGLContext gl{};
  GLuint color = 0;
  GLuint depth = 0;
  int reported_errors = 0;

 private:
  static void require(bool succeeded) {
    if (!succeeded) throw std::runtime_error{SDL_GetError()};
  }

  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
  GLuint framebuffer_ = 0;
  int side_ = 0;
};

}  // namespace sdl_host
