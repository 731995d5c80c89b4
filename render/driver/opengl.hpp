#pragma once

#include <mutex>
#include <string_view>
#include <utility>
#include <vector>

#include <glad/gl.h>

#include <baton/render/context.hpp>
#include <baton/render/format.hpp>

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
  std::vector<std::weak_ptr<StorageProvider>> storage_providers;

  std::mutex deferred_mutex;
  std::vector<std::pair<GLuint, Deleter>> deferred;

  // Made by the first copy between textures.
  GLuint copy_program = 0;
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

/// How GL names a format, and lays out its pixels in a buffer.
struct GlFormat {
  Format format;
  GLenum internal;
  GLenum channels;
  GLenum type;
  std::size_t pixel_bytes;
};

const GlFormat& gl_format(Format format);
const GlFormat* find_gl_format(GLenum internal);

}  // namespace baton::render
