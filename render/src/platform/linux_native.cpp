#include <EGL/egl.h>
#include <dlfcn.h>

#include "native_context.hpp"

namespace baton::render {
namespace {

using Getter = void* (*)();

// GLX is looked up, not linked, so that a headless program runs with no X libraries.
Getter glx_getter(const char* name) {
  void* library = dlopen("libGLX.so.0", RTLD_LAZY | RTLD_NOLOAD);
  return library ? reinterpret_cast<Getter>(dlsym(library, name)) : nullptr;
}

}  // namespace

NativeContext current_native_context() {
  if (EGLContext context = eglGetCurrentContext())
    return {NativeContext::Api::egl, eglGetCurrentDisplay(), context};
  const Getter context = glx_getter("glXGetCurrentContext");
  const Getter display = glx_getter("glXGetCurrentDisplay");
  if (context && display && context()) return {NativeContext::Api::glx, display(), context()};
  return {};
}

bool is_current(const NativeContext& native) {
  if (native.api != NativeContext::Api::glx)
    return native.context != nullptr && eglGetCurrentContext() == native.context;
  static const Getter current = glx_getter("glXGetCurrentContext");
  return current() == native.context;
}

GlProcedure system_procedure(const char* /*name*/) {
  return nullptr;
}

}  // namespace baton::render
