#pragma once

#include <glm/vec2.hpp>

#include <baton/render/context.hpp>

struct GLFWwindow;

namespace baton::render {

/// What a new `Window` is to be.
struct WindowDescriptor {
  glm::uvec2 size = {1280, 720};
  std::string title = "Baton";
  bool visible = true;
  bool vsync = true;
};

/// What the user did since the frame before.
struct Input {
  glm::vec2 drag = {};    ///< In pixels, with the left button down; y grows downwards.
  glm::vec2 cursor = {};  ///< Where it is now, from (0, 0) at the top left to (1, 1).
  float scroll = 0;
  std::string typed;  ///< The ASCII characters among those typed.
  bool escape = false;
};

/// A GLFW window with its context, which is left current. Use it on the main thread.
class Window {
 public:
  /// Throws `no_display` if there is none, and `no_driver` if it offers no OpenGL 4.5.
  explicit Window(const WindowDescriptor& descriptor = {});
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Shows the last frame and gathers input, waiting while the window is minimised. False once it is closed.
  bool next_frame();
  void close();
  void set_title(const std::string& title);

  const Context& context() const { return context_; }
  /// Of the framebuffer, in pixels. Never zero while `next_frame` returns true.
  glm::uvec2 size() const { return size_; }
  const Input& input() const { return input_; }
  GLFWwindow* native() const { return window_; }

 private:
  Context open(const WindowDescriptor& descriptor);
  void read_size();

  GLFWwindow* window_ = nullptr;
  Context context_;
  glm::uvec2 size_{};
  Input input_;
  glm::dvec2 cursor_{};
  bool has_drawn_ = false;
};

}  // namespace baton::render
