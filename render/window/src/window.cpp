#include <baton/core/error.hpp>
#include <baton/render/window.hpp>

#include "native_context.hpp"
#include "opengl.hpp"

// After glad, so that GLFW includes no GL header of its own.
#include <GLFW/glfw3.h>

namespace baton::render {
namespace {

std::string glfw_complaint() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description ? description : "GLFW gave no reason";
}

// GLFW is never terminated, because the host may have windows of its own.
GLFWwindow* create_window(const WindowDescriptor& descriptor) {
  constexpr unsigned largest = 32767;
  if (descriptor.size.x == 0 || descriptor.size.y == 0 || descriptor.size.x > largest ||
      descriptor.size.y > largest)
    throw Error{ErrorCode::invalid_argument, "window", "its size must be between 1x1 and 32767x32767"};
  if (glfwInit() == GLFW_FALSE)
    throw Error{ErrorCode::no_display, "window", "there is no display (" + glfw_complaint() + ")",
                "a headless context, or `baton render`, needs none"};
  glfwDefaultWindowHints();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_VISIBLE, descriptor.visible ? GLFW_TRUE : GLFW_FALSE);
  const glm::ivec2 size{descriptor.size};
  GLFWwindow* window = glfwCreateWindow(size.x, size.y, descriptor.title.c_str(), nullptr, nullptr);
  glfwDefaultWindowHints();
  if (!window)
    throw Error{ErrorCode::no_driver, "window", "the display offers no OpenGL 4.5 (" + glfw_complaint() + ")",
                "install your GPU's driver, or libglx-mesa0 and libgl1-mesa-dri to run on the CPU"};
  return window;
}

Window* owner_of(GLFWwindow* window) {
  return static_cast<Window*>(glfwGetWindowUserPointer(window));
}

}  // namespace

Context Window::open(const WindowDescriptor& descriptor) {
  class GlfwOwner : public Context::Owner {
   public:
    explicit GlfwOwner(GLFWwindow* window) : window_{window} {}
    ~GlfwOwner() override { glfwDestroyWindow(window_); }
    void make_current() override {
      // GLX ends the process when it is asked to take over from EGL.
      if (current_native_context().context != nullptr && glfwGetCurrentContext() == nullptr)
        throw Error{ErrorCode::not_current, "window",
                    "a context that GLFW did not make is current on this thread",
                    "destroy it first, or give it a thread of its own"};
      glfwMakeContextCurrent(window_);
    }

   private:
    GLFWwindow* window_;
  };

  window_ = create_window(descriptor);
  auto owner = std::make_unique<GlfwOwner>(window_);
  owner->make_current();
  glfwSwapInterval(descriptor.vsync ? 1 : 0);
  return {glfwGetProcAddress, std::move(owner)};
}

Window::Window(const WindowDescriptor& descriptor) : context_{open(descriptor)} {
  read_size();
  glfwSetWindowUserPointer(window_, this);
  glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
    Window& self = *owner_of(window);
    const glm::dvec2 before = std::exchange(self.cursor_, {x, y});
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS)
      self.input_.drag += self.cursor_ - before;
  });
  glfwSetScrollCallback(window_, [](GLFWwindow* window, double /*x*/, double y) {
    owner_of(window)->input_.scroll += static_cast<float>(y);
  });
  glfwSetCharCallback(window_, [](GLFWwindow* window, unsigned code) {
    if (code < 128) owner_of(window)->input_.typed += static_cast<char>(code);
  });
  glfwSetKeyCallback(window_,
                     [](GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
                       if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS)
                         owner_of(window)->input_.escape = true;
                     });
}

// The GLFW window itself lives on, unseen, for as long as objects of its context do.
Window::~Window() {
  glfwSetCursorPosCallback(window_, nullptr);
  glfwSetScrollCallback(window_, nullptr);
  glfwSetCharCallback(window_, nullptr);
  glfwSetKeyCallback(window_, nullptr);
  glfwHideWindow(window_);
}

bool Window::next_frame() {
  if (std::exchange(has_drawn_, true)) glfwSwapBuffers(window_);
  input_ = {};
  glfwPollEvents();
  glm::ivec2 extent{};
  glfwGetWindowSize(window_, &extent.x, &extent.y);
  input_.cursor = cursor_ / glm::dvec2{std::max(extent.x, 1), std::max(extent.y, 1)};
  while (glfwWindowShouldClose(window_) == GLFW_FALSE) {
    read_size();
    if (size_.x != 0 && size_.y != 0 && glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_FALSE)
      return true;
    glfwWaitEvents();
  }
  return false;
}

void Window::close() {
  glfwSetWindowShouldClose(window_, GLFW_TRUE);
}

void Window::set_title(const std::string& title) {
  glfwSetWindowTitle(window_, title.c_str());
}

void Window::read_size() {
  glm::ivec2 size{};
  glfwGetFramebufferSize(window_, &size.x, &size.y);
  size_ = size;
}

}  // namespace baton::render
