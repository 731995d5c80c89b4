// The game's own window and GL loader. Nothing here knows of Baton.
#pragma once

#include <array>
#include <stdexcept>

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_NONE
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <GLFW/glfw3.h>

/// GL(glClear)(...) calls a function, which it looks up the first time.
#define GL(name) game::function<decltype(&(name)), [] { return #name; }>()

namespace game {

inline GLFWglproc (*get_proc_address)(const char*) = nullptr;

template <class Function, auto name>
Function function() {
  static const auto found = reinterpret_cast<Function>(get_proc_address(name()));
  return found;
}

inline GLFWwindow* open_window(int width, int height) {
  glfwInit();
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_RESIZABLE, GLFW_FALSE);
  GLFWwindow* window = glfwCreateWindow(width, height, "Embers: the arrow keys steer", nullptr, nullptr);
  if (!window) throw std::runtime_error{"cannot open a window with OpenGL 4.5; --out FILE.png needs none"};
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  get_proc_address = glfwGetProcAddress;
  return window;
}

inline void start_without_a_window() {
  std::array<EGLDeviceEXT, 16> devices{};
  EGLint count = 0;
  if (const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT")))
    list(devices.size(), devices.data(), &count);
  constexpr std::array<EGLint, 5> version{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5,
                                          EGL_NONE};
  get_proc_address = eglGetProcAddress;
  for (int i = 0; i < count; ++i) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices.at(i), nullptr);
    eglInitialize(display, nullptr, nullptr);
    eglBindAPI(EGL_OPENGL_API);
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version.data());
    if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context) == EGL_TRUE) return;
  }
  throw std::runtime_error{"no EGL device offers OpenGL 4.5"};
}

}  // namespace game
