#pragma once

#include <baton/render/buffer.hpp>
#include <baton/render/framebuffer.hpp>
#include <baton/render/shader.hpp>

namespace baton::render {

/// `quads` draws a strip of four vertices for each element: the shader picks the corner by `gl_VertexID`.
enum class Primitive { points, lines, triangles, quads };

/// `additive` adds the colour and leaves the target's alpha as it is.
enum class Blend { replace, additive };

struct DrawOptions {
  std::optional<std::size_t> count = {};  ///< In elements; all of them by default.
  Blend blend = Blend::replace;
  bool depth_test = false;  ///< Tests for "less" and writes depth.
};

/// The part of `Mesh` that does not depend on the vertex type.
class RawMesh {
 public:
  RawMesh(RawMesh&&) noexcept;
  RawMesh& operator=(RawMesh&&) noexcept;
  ~RawMesh();

 protected:
  struct Attribute {
    std::size_t offset;
    int floats;
  };
  RawMesh(const Context& context, Primitive primitive, std::size_t stride,
          std::initializer_list<Attribute> attributes);
  void draw_elements(const Framebuffer& target, const Shader& shader, const RawBuffer& vertices,
                     const DrawOptions& options) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// How a buffer of `Vertex` feeds a shader. A draw ignores the host's GL state and leaves it as it was.
template <class Vertex>
class Mesh : public RawMesh {
 public:
  /// `members` are floats or float vectors, and become the attributes at locations 0, 1, 2 and so on.
  template <class... Members>
  Mesh(const Context& context, Primitive primitive, Members Vertex::*... members)
      : RawMesh{context, primitive, sizeof(Vertex), {attribute(members)...}} {}

  void draw(const Framebuffer& target, const Shader& shader, const Buffer<Vertex>& vertices,
            const DrawOptions& options = {}) const {
    draw_elements(target, shader, vertices, options);
  }

 private:
  template <class Member>
  static Attribute attribute(Member Vertex::* member) {
    constexpr int floats = sizeof(Member) / sizeof(float);
    static_assert(std::is_same_v<Member, float> || std::is_same_v<Member, glm::vec<floats, float>>);
    const Vertex vertex{};
    const auto address = [](const auto& value) { return reinterpret_cast<std::uintptr_t>(&value); };
    return {address(vertex.*member) - address(vertex), floats};
  }
};

}  // namespace baton::render
