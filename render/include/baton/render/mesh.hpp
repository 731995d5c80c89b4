#pragma once

#include <baton/render/buffer.hpp>
#include <baton/render/framebuffer.hpp>
#include <baton/render/shader.hpp>

namespace baton::render {

/// `quads` draws a strip of four vertices for each element: the shader picks the corner by `gl_VertexID`.
enum class Primitive { points, lines, triangles, quads };

/// `additive` adds the colour and leaves the target's alpha as it is. `over` takes premultiplied colour.
enum class Blend { replace, additive, over };

/// Floats in a buffer that feed the shader's attributes, at consecutive locations.
struct VertexLayout {
  struct Attribute {
    std::size_t offset;
    int floats;
  };
  std::vector<Attribute> attributes = {};
  std::size_t stride = 0;
  std::size_t start = 0;  ///< Of the first element, in bytes.
};

/// All the state that a draw depends on. The host's own GL state plays no part.
struct DrawOptions {
  std::optional<std::size_t> count = {};  ///< In elements; all of them by default.
  Blend blend = Blend::replace;
  bool depth_test = false;
  bool depth_write = true;                      ///< Only with the test.
  bool reversed_depth = false;                  ///< The greater depth is the nearer.
  bool zero_to_one_depth = false;               ///< The range of clip-space depth, as in `glClipControl`.
  std::optional<glm::uvec4> viewport = {};      ///< x, y, width and height; by default the whole target.
  std::array<const Texture*, 2> textures = {};  ///< 2D, for the first units.
  /// Takes the count from a `glDrawArraysIndirect` command at this byte offset in the elements' buffer.
  std::optional<std::size_t> command_at = {};
};

/// A `Mesh` whose layout is known only at run time.
class RawMesh {
 public:
  RawMesh(const Context& context, Primitive primitive, const VertexLayout& elements);
  /// Draws all of `shape` for each element. Its attributes take the locations after the elements'.
  RawMesh(Primitive primitive, const VertexLayout& elements, const RawBuffer& shape,
          const VertexLayout& shape_layout);
  RawMesh(RawMesh&&) noexcept;
  RawMesh& operator=(RawMesh&&) noexcept;
  ~RawMesh();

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
      : RawMesh{context, primitive, {{attribute(members)...}, sizeof(Vertex)}} {}

  void draw(const Framebuffer& target, const Shader& shader, const Buffer<Vertex>& vertices,
            const DrawOptions& options = {}) const {
    draw_elements(target, shader, vertices, options);
  }

 private:
  template <class Member>
  static VertexLayout::Attribute attribute(Member Vertex::* member) {
    constexpr int floats = sizeof(Member) / sizeof(float);
    static_assert(std::is_same_v<Member, float> || std::is_same_v<Member, glm::vec<floats, float>>);
    const Vertex vertex{};
    const auto address = [](const auto& value) { return reinterpret_cast<std::uintptr_t>(&value); };
    return {address(vertex.*member) - address(vertex), floats};
  }
};

}  // namespace baton::render
