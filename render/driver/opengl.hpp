#pragma once

#include <map>
#include <mutex>
#include <string_view>
#include <utility>
#include <vector>

#include <glad/gl.h>

#include <baton/render/context.hpp>
#include <baton/render/texture.hpp>

namespace baton::render {

using Gl = GladGLContext;
using Deleter = void (*)(const Gl&, GLuint);

/// The window system's side of a context that Baton made. Destroying it destroys the context.
class Context::Owner {
 public:
  virtual ~Owner() = default;
  virtual void make_current() = 0;
};

struct Context::State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State();

  bool is_current() const;
  /// Deletes a name now, or the next time that the context is used if it is not current on this thread.
  void destroy(GLuint name, Deleter deleter);
  void destroy_deferred();
  std::shared_ptr<StorageProvider> storage_provider();

  Gl gl{};
  ContextInfo info;
  NativeContext native;
  std::string reported_errors;
  std::unique_ptr<Owner> owner;
  /// A host may destroy its context and get the same handle for the next, in which our names mean the host's
  /// objects. So a borrowed context is also known by a vertex array whose label is unique to this state.
  GLuint marker = 0;
  std::string marker_label;
  std::vector<std::weak_ptr<StorageProvider>> storage_providers;

  std::mutex deferred_mutex;
  std::vector<std::pair<GLuint, Deleter>> deferred;

  /// The type and name of each object that OpenCL holds.
  std::vector<std::pair<GLenum, GLuint>> held_by_compute;

  // Made by the first copy that needs them. A program is found by its source's and its target's kind.
  std::map<std::pair<GLenum, GLenum>, GLuint> copy_programs;
  GLuint copy_sampler = 0;
};

/// The function table, once it is known that the context is current. `subject` names who asks.
const Gl& enter(const Context& context, std::string_view subject);

/// Throws what the debug output has reported, as an error about `subject`.
void check(const Context& context, std::string_view subject);

/// A GL object's name, deleted with its holder unless there is no deleter.
class Name {
 public:
  Name(Context context, GLuint name, Deleter deleter)
      : context_{std::move(context)}, name_{name}, deleter_{deleter} {}
  Name(Name&& other) noexcept
      : context_{std::move(other.context_)},
        name_{other.name_},
        deleter_{std::exchange(other.deleter_, nullptr)} {}
  Name& operator=(Name&&) = delete;
  ~Name() {
    if (deleter_) context_.state().destroy(name_, deleter_);
  }

  GLuint get() const { return name_; }
  const Context& context() const { return context_; }

 private:
  Context context_;
  GLuint name_;
  Deleter deleter_;
};

/// Makes a name from a pair such as `&Gl::CreateBuffers` and `&Gl::DeleteBuffers`.
template <auto Create, auto Delete, class... Target>
Name create_name(const Context& context, std::string_view subject, Target... target) {
  GLuint name = 0;
  (enter(context, subject).*Create)(target..., 1, &name);
  return {context, name, [](const Gl& gl, GLuint old) { (gl.*Delete)(1, &old); }};
}

inline Name create_buffer(const Context& context) {
  return create_name<&Gl::CreateBuffers, &Gl::DeleteBuffers>(context, "buffer");
}

inline Name create_texture(const Context& context, GLenum target) {
  return create_name<&Gl::CreateTextures, &Gl::DeleteTextures>(context, "texture", target);
}

/// How GL names a format, and the layout in which its pixels travel.
struct GlFormat {
  GLenum internal;
  GLenum channels;
  GLenum type;
};

GlFormat gl_format(Format format);
/// `depth_bits` settles what the unsized `GL_DEPTH_COMPONENT` is.
std::optional<Format> find_format(GLenum internal, unsigned depth_bits = 24);
GLenum gl_target(TextureKind kind, bool is_multisampled = false);

}  // namespace baton::render
