#include <windows.h>

#include "native_context.hpp"

namespace baton::render {

NativeContext current_native_context() {
  HGLRC context = wglGetCurrentContext();
  return context ? NativeContext{NativeContext::Api::wgl, wglGetCurrentDC(), context} : NativeContext{};
}

bool is_current(const NativeContext& native) {
  return native.context && wglGetCurrentContext() == native.context;
}

// wglGetProcAddress does not know the functions of OpenGL 1.1.
GlProcedure system_procedure(const char* name) {
  return reinterpret_cast<GlProcedure>(GetProcAddress(GetModuleHandleW(L"opengl32.dll"), name));
}

}  // namespace baton::render
