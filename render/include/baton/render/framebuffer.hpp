#pragma once

#include <glm/vec4.hpp>

#include <baton/render/texture.hpp>

namespace baton::render {

/// Where draws go. It keeps its textures alive, and follows them when they are resized.
class Framebuffer {
 public:
  explicit Framebuffer(const Texture& color);
  Framebuffer(const Texture& color, const Texture& depth);
  /// Framebuffer 0, whose size only the window knows.
  static Framebuffer screen(const Context& context, glm::uvec2 size);

  Framebuffer(Framebuffer&&) noexcept;
  Framebuffer& operator=(Framebuffer&&) noexcept;
  ~Framebuffer();

  /// Also sets any depth to 1.
  void clear(glm::vec4 color) const;
  void clear_color(glm::vec4 color) const;
  void clear_depth(float depth) const;

  unsigned name() const;
  glm::uvec2 size() const;

  struct State;
  const State& state() const { return *state_; }

 private:
  Framebuffer(const Texture& color, const Texture* depth);
  explicit Framebuffer(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace baton::render
