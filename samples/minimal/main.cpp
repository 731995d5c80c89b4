#include <GLFW/glfw3.h>

#include <baton/engine/engine.hpp>

int main() {
  glfwInit();
  GLFWwindow* window = glfwCreateWindow(960, 540, "Sparks", nullptr, nullptr);
  glfwMakeContextCurrent(window);

  baton::Engine effects{baton::render::Context::borrow(glfwGetProcAddress)};
  effects.spawn(effects.load("sparks.toml"));
  for (double last = glfwGetTime(); glfwWindowShouldClose(window) == 0; glfwPollEvents()) {
    const double dt = glfwGetTime() - last;
    last += dt;
    const baton::Camera camera = baton::SceneCamera{}.for_size({960, 540});  // or your own matrices
    effects.frame({.dt = dt, .camera = camera, .output = baton::Picture::screen({960, 540})});
    glfwSwapBuffers(window);
  }
}
