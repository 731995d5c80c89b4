// A small game with its own window, GL loader and lit scene, which takes particles and post-processing from
// Baton. Every line that does so is in play(), and marked.
#include <charconv>
#include <cstring>
#include <iostream>

#include <getopt.h>
#include <stb_image_write.h>

#include <baton/engine/engine.hpp>

#include "world.hpp"

namespace {

using game::World;

// A game would load this from a file: effects.load("embers.toml").
constexpr const char* embers = R"(
[[emitter]]
name = "trail"
rate = 20_000
lifetime = [0.5, 2]
speed = [0, 1.2]
inherit_velocity = 0.2
color = [[3, 1, 0.2, 0.6], [1, 0.1, 0, 0]]
force = [{ type = "gravity", acceleration = [0, -3, 0] }]
collider = [{ type = "plane", bounce = [0.2, 0.6] }]

[[emitter]]
name = "prize"
capacity = 30_000
lifetime = [0.6, 1.6]
speed = [2, 4]
color = [[0.3, 3, 1.5, 1], [0, 0.5, 1, 0]]
force = [{ type = "gravity" }, { type = "drag" }]
collider = [{ type = "plane" }]

[[post]]
type = "bloom"
[[post]]
type = "tonemap"
)";

glm::vec3 steering(GLFWwindow* window) {
  const auto down = [&](int key) { return window ? glfwGetKey(window, key) : 0; };
  return {down(GLFW_KEY_RIGHT) - down(GLFW_KEY_LEFT), 0, down(GLFW_KEY_DOWN) - down(GLFW_KEY_UP)};
}

void play(World& world, GLFWwindow* window, unsigned frames) {
  baton::Engine effects{baton::render::Context::borrow(game::get_proc_address)};                     // Baton
  const baton::Instance lamp = effects.spawn(effects.load(baton::parse_scene(embers)), world.lamp);  // Baton

  double last = window ? glfwGetTime() : 0;
  for (unsigned frame = 1; frame <= frames && (!window || glfwWindowShouldClose(window) == 0); ++frame) {
    const double now = window ? glfwGetTime() : frame / 60.0;
    const float dt = std::min(static_cast<float>(now - std::exchange(last, now)), 0.05f);
    const bool has_scored = world.update(dt, steering(window));
    world.draw();

    effects.move(lamp, world.lamp);                           // Baton
    if (has_scored) effects.emit(lamp, "prize", 10'000);      // Baton
    effects.frame({.dt = dt,                                  // Baton
                   .camera = {world.view, world.projection},  // Baton
                   .color = world.color,                      // Baton
                   .depth = world.depth,                      // Baton
                   .output = world.shown});                   // Baton

    if (!window) continue;
    GL(glBlitNamedFramebuffer)(world.display, 0, 0, 0, World::width, World::height, 0, 0, World::width,
                               World::height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glfwSwapBuffers(window);
    glfwPollEvents();
  }
}

void save(const World& world, const char* file) {
  std::vector<char> pixels(std::size_t{3} * World::width * World::height);
  GL(glGetTextureImage)(world.shown, 0, GL_RGB, GL_UNSIGNED_BYTE, static_cast<GLsizei>(pixels.size()),
                        pixels.data());
  std::string png;
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<char*>(bytes), count);
  };
  stbi_flip_vertically_on_write(1);
  stbi_write_png_to_func(append, &png, World::width, World::height, 3, pixels.data(), 0);
  baton::write_file(file, png);
}

}  // namespace

int main(int argc, char** argv) try {
  constexpr std::array<option, 3> flags{
      {{"frames", required_argument, nullptr, 'f'}, {"out", required_argument, nullptr, 'o'}}};
  const char* out = nullptr;
  unsigned frames = 0;
  bool is_wrong = false;
  for (int flag = 0; (flag = getopt_long(argc, argv, "", flags.data(), nullptr)) != -1;) {
    if (flag == 'o') out = optarg;
    if (flag == 'f')
      is_wrong |= *std::from_chars(optarg, optarg + std::strlen(optarg), frames).ptr != '\0' || frames == 0;
    is_wrong |= flag == '?';
  }
  if (is_wrong || optind != argc) {
    std::cerr << "usage: embed [--frames N] [--out FILE.png]\n";
    return 2;
  }
  if (frames == 0) frames = out ? 120 : ~0u;

  if (out) game::start_without_a_window();
  GLFWwindow* window = out ? nullptr : game::open_window(World::width, World::height);
  World world;
  play(world, window, frames);
  if (out) save(world, out);
  std::cout << "score " << world.score << '\n';
} catch (const std::exception& error) {
  std::cerr << "embed: " << error.what() << '\n';
  return 1;
}
