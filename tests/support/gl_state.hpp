#pragma once

#include <map>

#include "opengl.hpp"

namespace baton::test {

/// Sets GL state that would spoil a careless guest's work, as a host might, until the end of the scope.
class HostileState {
 public:
  explicit HostileState(const render::Context& context) : gl_{render::enter(context, "test")} {
    gl_.CreateBuffers(1, &pixel_buffer_);
    gl_.NamedBufferStorage(pixel_buffer_, 16, nullptr, 0);
    apply(true);
    as_set_ = snapshot();
  }
  HostileState(const HostileState&) = delete;
  HostileState& operator=(const HostileState&) = delete;
  ~HostileState() {
    apply(false);
    gl_.DeleteBuffers(1, &pixel_buffer_);
  }

  using Snapshot = std::map<GLenum, std::array<GLint, 4>>;
  const Snapshot& as_set() const { return as_set_; }

  Snapshot snapshot() const {
    Snapshot values;
    for (const GLenum name : switches) gl_.GetIntegerv(name, values[name].data());
    for (const GLenum name : pixel_store) gl_.GetIntegerv(name, values[name].data());
    for (const GLenum name :
         {GL_VIEWPORT, GL_DEPTH_RANGE, GL_COLOR_WRITEMASK, GL_DEPTH_WRITEMASK, GL_DEPTH_FUNC,
          GL_BLEND_SRC_RGB, GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_CLIP_ORIGIN, GL_POLYGON_MODE,
          GL_PIXEL_PACK_BUFFER_BINDING, GL_PIXEL_UNPACK_BUFFER_BINDING, GL_CURRENT_PROGRAM,
          GL_VERTEX_ARRAY_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING,
          GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_PACK_ALIGNMENT})
      gl_.GetIntegerv(name, values[name].data());
    for (const GLenum name : {GL_IMAGE_BINDING_NAME, GL_SAMPLER_BINDING})
      gl_.GetIntegeri_v(name, 0, values[name].data());
    return values;
  }

 private:
  static constexpr std::array switches{GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD, GL_BLEND,
                                       GL_DEPTH_TEST,   GL_CULL_FACE,          GL_FRAMEBUFFER_SRGB,
                                       GL_STENCIL_TEST, GL_COLOR_LOGIC_OP};
  static constexpr std::array pixel_store{GL_PACK_ROW_LENGTH,   GL_PACK_SKIP_ROWS,     GL_PACK_SWAP_BYTES,
                                          GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SWAP_BYTES,
                                          GL_PACK_IMAGE_HEIGHT, GL_UNPACK_SKIP_IMAGES};

  void apply(bool hostile) const {
    const auto pick = [&](GLuint hostile_value, GLuint usual) { return hostile ? hostile_value : usual; };
    for (const GLenum name : switches) (hostile ? gl_.Enable : gl_.Disable)(name);
    for (const GLenum name : pixel_store) gl_.PixelStorei(name, hostile ? 3 : 0);
    for (const GLenum target : {GL_PIXEL_PACK_BUFFER, GL_PIXEL_UNPACK_BUFFER})
      gl_.BindBuffer(target, pick(pixel_buffer_, 0));
    const GLboolean writes = hostile ? GL_FALSE : GL_TRUE;
    gl_.ColorMask(writes, writes, writes, writes);
    gl_.DepthMask(writes);
    gl_.DepthRange(hostile ? 1 : 0, 1);
    gl_.Scissor(0, 0, 1, 1);
    gl_.Viewport(1, 2, 3, 4);
    gl_.PixelStorei(GL_PACK_ALIGNMENT, hostile ? 8 : 4);
    gl_.DepthFunc(pick(GL_NEVER, GL_LESS));
    gl_.CullFace(pick(GL_FRONT_AND_BACK, GL_BACK));
    gl_.BlendFunc(pick(GL_ZERO, GL_ONE), pick(GL_DST_COLOR, GL_ZERO));
    gl_.BlendEquation(pick(GL_MIN, GL_FUNC_ADD));
    gl_.LogicOp(pick(GL_CLEAR, GL_COPY));
    gl_.ClipControl(pick(GL_UPPER_LEFT, GL_LOWER_LEFT), pick(GL_ZERO_TO_ONE, GL_NEGATIVE_ONE_TO_ONE));
    gl_.PolygonMode(GL_FRONT_AND_BACK, pick(GL_LINE, GL_FILL));
    gl_.ActiveTexture(pick(GL_TEXTURE3, GL_TEXTURE0));
  }

  const render::Gl& gl_;
  GLuint pixel_buffer_ = 0;
  Snapshot as_set_;
};

/// Makes software GL copy as a GPU does, with compute shaders, until the end of the scope.
class AsOnAGpu {
 public:
  explicit AsOnAGpu(const render::Context& context, bool wanted = true)
      : is_software_{context.state().info.is_software}, old_{is_software_} {
    if (wanted) is_software_ = false;
  }
  AsOnAGpu(const AsOnAGpu&) = delete;
  AsOnAGpu& operator=(const AsOnAGpu&) = delete;
  ~AsOnAGpu() { is_software_ = old_; }

 private:
  bool& is_software_;
  bool old_;
};

/// A texture as many hosts make one: mutable, and incomplete under GL's default minification filter.
class HostTexture {
 public:
  HostTexture(const render::Context& context, glm::ivec2 size, GLint format)
      : gl_{render::enter(context, "test")} {
    gl_.GenTextures(1, &name);
    specify(size, format);
  }
  HostTexture(const HostTexture&) = delete;
  HostTexture& operator=(const HostTexture&) = delete;
  ~HostTexture() { gl_.DeleteTextures(1, &name); }

  void specify(glm::ivec2 size, GLint format) const {
    gl_.BindTexture(GL_TEXTURE_2D, name);
    render::GlFormat layout = render::gl_format(render::find_format(format).value_or(render::Format::rgba8));
    if (format == GL_DEPTH_STENCIL) layout = {0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    gl_.TexImage2D(GL_TEXTURE_2D, 0, format, size.x, size.y, 0, layout.channels, layout.type, nullptr);
    gl_.BindTexture(GL_TEXTURE_2D, 0);
  }

  GLuint name = 0;

 private:
  const render::Gl& gl_;
};

}  // namespace baton::test
