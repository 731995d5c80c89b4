#include "texture_storage.hpp"

#include <algorithm>
#include <bit>

#include <fmt/core.h>

#include <baton/core/error.hpp>

#include "overrides.hpp"

namespace baton::render {
namespace {

using enum TextureKind;

// In the order of TextureKind.
constexpr std::array<GLenum, 9> targets{GL_TEXTURE_2D,       GL_TEXTURE_2D_ARRAY, GL_TEXTURE_1D,
                                        GL_TEXTURE_1D_ARRAY, GL_TEXTURE_3D,       GL_TEXTURE_RECTANGLE,
                                        GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BUFFER,   GL_RENDERBUFFER};

Shape describe_renderbuffer(const Gl& gl, GLuint name) {
  if (gl.IsRenderbuffer(name) == GL_FALSE) return {};
  const auto get = [&](GLenum parameter) {
    GLint value = 0;
    gl.GetNamedRenderbufferParameteriv(name, parameter, &value);
    return static_cast<GLuint>(value);
  };
  return {renderbuffer,
          {get(GL_RENDERBUFFER_WIDTH), get(GL_RENDERBUFFER_HEIGHT), 1},
          get(GL_RENDERBUFFER_INTERNAL_FORMAT),
          get(GL_RENDERBUFFER_DEPTH_SIZE),
          get(GL_RENDERBUFFER_SAMPLES)};
}

// Mesa answers for GL_TEXTURE_TARGET only in a core profile. Elsewhere, a binding shows where it lands.
GLenum target_of(const Gl& gl, GLuint name) {
  if ((get_integer(gl, GL_CONTEXT_PROFILE_MASK) & GL_CONTEXT_CORE_PROFILE_BIT) != 0)
    return texture_parameter(gl, name, GL_TEXTURE_TARGET);
  struct Slot {
    GLenum target;
    GLenum binding;
    GLuint hosts = 0;
  };
  std::array<Slot, 11> slots{{{GL_TEXTURE_2D, GL_TEXTURE_BINDING_2D},
                              {GL_TEXTURE_2D_MULTISAMPLE, GL_TEXTURE_BINDING_2D_MULTISAMPLE},
                              {GL_TEXTURE_2D_ARRAY, GL_TEXTURE_BINDING_2D_ARRAY},
                              {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_TEXTURE_BINDING_2D_MULTISAMPLE_ARRAY},
                              {GL_TEXTURE_1D, GL_TEXTURE_BINDING_1D},
                              {GL_TEXTURE_1D_ARRAY, GL_TEXTURE_BINDING_1D_ARRAY},
                              {GL_TEXTURE_3D, GL_TEXTURE_BINDING_3D},
                              {GL_TEXTURE_RECTANGLE, GL_TEXTURE_BINDING_RECTANGLE},
                              {GL_TEXTURE_CUBE_MAP, GL_TEXTURE_BINDING_CUBE_MAP},
                              {GL_TEXTURE_CUBE_MAP_ARRAY, GL_TEXTURE_BINDING_CUBE_MAP_ARRAY},
                              {GL_TEXTURE_BUFFER, GL_TEXTURE_BINDING_BUFFER}}};
  for (Slot& slot : slots) slot.hosts = get_integer(gl, slot.binding);
  gl.BindTextureUnit(get_integer(gl, GL_ACTIVE_TEXTURE) - GL_TEXTURE0, name);
  for (const Slot& slot : slots) {
    if (get_integer(gl, slot.binding) != name) continue;
    gl.BindTexture(slot.target, slot.hosts);
    return slot.target;
  }
  return GL_NONE;
}

glm::uvec3 largest_size(const Gl& gl, TextureKind kind) {
  const auto square = [&](GLenum limit, unsigned layers) {
    return glm::uvec3{glm::uvec2{get_integer(gl, limit)}, layers};
  };
  if (kind == three_d) return glm::uvec3{get_integer(gl, GL_MAX_3D_TEXTURE_SIZE)};
  if (kind == buffer) return {get_integer(gl, GL_MAX_TEXTURE_BUFFER_SIZE), 1, 1};
  if (kind == cube) return square(GL_MAX_CUBE_MAP_TEXTURE_SIZE, 1);
  if (kind == rectangle) return square(GL_MAX_RECTANGLE_TEXTURE_SIZE, 1);
  if (kind == renderbuffer) return square(GL_MAX_RENDERBUFFER_SIZE, 1);
  const bool is_array = kind == one_d_array || kind == two_d_array;
  glm::uvec3 size = square(GL_MAX_TEXTURE_SIZE, is_array ? get_integer(gl, GL_MAX_ARRAY_TEXTURE_LAYERS) : 1);
  if (kind == one_d || kind == one_d_array) size.y = 1;
  return size;
}

void require_possible(const Gl& gl, const TextureDescriptor& wanted) {
  const auto require = [&](bool holds, std::string_view problem) {
    if (!holds) throw Error{ErrorCode::invalid_argument, wanted.label, problem};
  };
  const glm::uvec3 size{wanted.size, wanted.layers};
  const glm::uvec3 most = largest_size(gl, wanted.kind);
  const FormatInfo& format = format_info(wanted.format);
  require(size.x != 0 && size.y != 0 && size.x <= most.x && size.y <= most.y,
          fmt::format("a size of {}x{} is outside 1x1 to {}x{}", size.x, size.y, most.x, most.y));
  require(size.z != 0 && size.z <= most.z, fmt::format("{} layers are outside 1 to {}", size.z, most.z));
  require(wanted.kind != cube || size.x == size.y, "a cube's faces must be square");
  require(wanted.kind != three_d || !format.is_depth, "a 3D texture cannot hold depth");
  require(wanted.kind != buffer || format.plain == format.format,
          "a buffer texture needs 1, 2 or 4 equal channels");
  require(wanted.kind != buffer || format.number != Number::snorm, "a buffer texture cannot be snorm");
  const unsigned levels = most_levels(wanted.kind, size, wanted.samples > 1);
  require(wanted.levels <= levels, fmt::format("can have {} levels, not {}", levels, wanted.levels));
  GLint samples = 1;
  if (wanted.samples > 1 && (wanted.kind == two_d || wanted.kind == renderbuffer))
    gl.GetInternalformativ(wanted.kind == two_d ? GL_TEXTURE_2D_MULTISAMPLE : GL_RENDERBUFFER,
                           gl_format(wanted.format).internal, GL_SAMPLES, 1, &samples);
  require(wanted.samples != 0 && std::cmp_less_equal(wanted.samples, samples),
          fmt::format("{} samples are outside 1 to {}", wanted.samples, samples));
  // GL counts the bytes of a transfer in 31 bits.
  if (format.pixel_bytes * size.x * size.y * (wanted.kind == cube ? 6 : size.z) >= std::size_t{1} << 31)
    throw Error{ErrorCode::out_of_memory, wanted.label,
                fmt::format("{}x{} pixels take 2 GiB or more", size.x, size.y)};
}

void give_storage(const Gl& gl, Allocation& allocation, const TextureDescriptor& wanted, GLsizei levels) {
  const GLuint name = allocation.name.get();
  const GLenum format = gl_format(wanted.format).internal;
  const glm::ivec3 size{wanted.size, wanted.layers};
  const auto samples = static_cast<GLsizei>(wanted.samples > 1 ? wanted.samples : 0);
  if (wanted.kind == renderbuffer) {
    gl.NamedRenderbufferStorageMultisample(name, samples, format, size.x, size.y);
  } else if (samples != 0) {
    gl.TextureStorage2DMultisample(name, samples, format, size.x, size.y, GL_TRUE);
  } else if (wanted.kind == buffer) {
    const GLuint pixels = allocation.backing_buffer.emplace(create_buffer(allocation.name.context())).get();
    gl.NamedBufferStorage(pixels, static_cast<GLsizeiptr>(pixel_bytes(wanted.format)) * size.x, nullptr, 0);
    gl.ClearNamedBufferData(pixels, GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, nullptr);
    gl.TextureBuffer(name, format, pixels);
  } else if (wanted.kind == one_d) {
    gl.TextureStorage1D(name, levels, format, size.x);
  } else if (wanted.kind == three_d || wanted.kind == two_d_array) {
    gl.TextureStorage3D(name, levels, format, size.x, size.y, size.z);
  } else {
    gl.TextureStorage2D(name, levels, format, size.x, wanted.kind == one_d_array ? size.z : size.y);
  }
}

void set_sampling(const Gl& gl, GLuint name, Format format, bool has_levels) {
  // Any other filter would make an integer texture incomplete.
  const bool nearest = format_info(format).is_integer();
  const GLint filter = nearest ? GL_NEAREST : GL_LINEAR;
  const GLint between_levels = nearest ? GL_NEAREST_MIPMAP_NEAREST : GL_LINEAR_MIPMAP_LINEAR;
  gl.TextureParameteri(name, GL_TEXTURE_MAG_FILTER, filter);
  gl.TextureParameteri(name, GL_TEXTURE_MIN_FILTER, has_levels ? between_levels : filter);
  for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
    gl.TextureParameteri(name, axis, GL_CLAMP_TO_EDGE);
}

void clear(const Gl& gl, GLuint name, Format format, GLint levels) {
  GlFormat layout = gl_format(format);
  if (format_info(format).has_stencil) layout = {0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
  for (GLint level = 0; level < levels; ++level)
    gl.ClearTexImage(name, level, layout.channels, layout.type, nullptr);
}

}  // namespace

unsigned most_levels(TextureKind kind, glm::uvec3 size, bool is_multisampled) {
  if (is_multisampled || kind == rectangle || kind == buffer || kind == renderbuffer) return 1;
  return std::bit_width(std::max({size.x, size.y, kind == three_d ? size.z : 1}));
}

GLenum gl_target(TextureKind kind, bool is_multisampled) {
  return kind == two_d && is_multisampled ? GL_TEXTURE_2D_MULTISAMPLE
                                          : targets.at(static_cast<std::size_t>(kind));
}

Shape describe(const Gl& gl, GLenum type, GLuint name, unsigned level) {
  if (type == GL_RENDERBUFFER) return describe_renderbuffer(gl, name);
  if (gl.IsTexture(name) == GL_FALSE) return {};
  const auto get = [&](GLenum parameter, unsigned of_level) {
    GLint value = 0;
    gl.GetTextureLevelParameteriv(name, static_cast<GLint>(of_level), parameter, &value);
    return static_cast<GLuint>(value);
  };
  if (get(GL_TEXTURE_WIDTH, 0) == 0) return {};
  Shape shape{.buffer = get(GL_TEXTURE_BUFFER_DATA_STORE_BINDING, 0)};
  // A buffer texture has no parameters to ask for.
  const GLenum target = shape.buffer != 0 ? GL_TEXTURE_BUFFER : target_of(gl, name);
  const auto* found =
      std::ranges::find(targets, target == GL_TEXTURE_2D_MULTISAMPLE ? GL_TEXTURE_2D : target);
  if (found == targets.end()) return {};
  shape.kind = static_cast<TextureKind>(found - targets.begin());
  shape.size = {get(GL_TEXTURE_WIDTH, level), get(GL_TEXTURE_HEIGHT, level), get(GL_TEXTURE_DEPTH, level)};
  shape.internal_format = get(GL_TEXTURE_INTERNAL_FORMAT, level);
  if (shape.internal_format == GL_DEPTH_COMPONENT) shape.depth_bits = get(GL_TEXTURE_DEPTH_SIZE, level);
  if (target == GL_TEXTURE_2D_MULTISAMPLE) shape.samples = std::max(get(GL_TEXTURE_SAMPLES, 0), 1U);
  if (shape.kind == one_d_array) shape.size = {shape.size.x, 1, shape.size.y};
  if (shape.kind == cube) shape.size.z = 6;
  if (shape.kind == buffer) {
    shape.size = {shape.size.x, 1, 1};
    shape.offset = get(GL_TEXTURE_BUFFER_OFFSET, 0);
  }
  return shape;
}

void allocate(Object::State& state, const TextureDescriptor& descriptor) {
  const Context& context = state.context;
  const Gl& gl = enter(context, state.label);
  require_possible(gl, descriptor);
  const TextureKind kind = descriptor.kind;
  const bool is_multisampled = descriptor.samples > 1;
  const auto levels =
      static_cast<GLsizei>(descriptor.levels != all_levels
                               ? descriptor.levels
                               : most_levels(kind, {descriptor.size, descriptor.layers}, is_multisampled));
  auto allocation = std::make_shared<Allocation>(Allocation{
      .name = kind == renderbuffer
                  ? create_name<&Gl::CreateRenderbuffers, &Gl::DeleteRenderbuffers>(context, state.label)
                  : create_texture(context, gl_target(kind, is_multisampled))});
  const GLuint name = allocation->name.get();
  const bool may_be_special = descriptor.shared && kind == two_d && levels == 1 && !is_multisampled;
  if (const auto provider = may_be_special ? context.state().storage_provider() : nullptr)
    allocation->storage = provider->back_texture(name, descriptor.size, descriptor.format);
  if (!allocation->storage) give_storage(gl, *allocation, descriptor, levels);

  // A borrowed context's error flag is the host's, so success is read from the object.
  const Shape shape = describe(gl, state.type, name);
  if (glm::uvec2{shape.size} != descriptor.size) {
    context.state().reported_errors.clear();
    throw Error{ErrorCode::out_of_memory, state.label,
                fmt::format("OpenGL cannot allocate {}x{} pixels of {}", descriptor.size.x, descriptor.size.y,
                            format_info(descriptor.format).name)};
  }
  if (kind != renderbuffer && kind != buffer) {
    if (!is_multisampled) set_sampling(gl, name, descriptor.format, levels > 1);
    clear(gl, name, descriptor.format, levels);
  }
  check(context, state.label);
  state.allocation = std::move(allocation);
  state.shape = shape;
  state.format = descriptor.format;
  state.levels = levels;
  state.twin.reset();
}

void adopt(Object::State& state, GLuint name) {
  const Gl& gl = enter(state.context, state.label);
  const Shape shape = describe(gl, state.type, name);
  if (shape.size.x == 0 || shape.size.y == 0)
    throw Error{ErrorCode::invalid_argument, state.label,
                "does not exist, has no storage, or is a cube array or a multisampled array",
                "give it storage first; a renderbuffer goes through Texture::borrow_renderbuffer"};
  const std::optional<Format> format = find_format(shape.internal_format, shape.depth_bits);
  if (!format || (shape.kind == buffer && format_info(*format).plain != *format))
    throw Error{ErrorCode::unsupported, state.label,
                fmt::format("has the internal format {:#06x}", shape.internal_format),
                "use one that render::Format lists, such as RGBA8 or RGBA16F"};
  state.levels = 1;
  while (state.levels < most_levels(shape.kind, shape.size, shape.samples != 0) &&
         describe(gl, state.type, name, state.levels).size.x != 0)
    ++state.levels;
  state.allocation = std::make_shared<Allocation>(Allocation{.name = {state.context, name, nullptr}});
  state.shape = shape;
  state.format = *format;
  state.twin.reset();
}

}  // namespace baton::render
