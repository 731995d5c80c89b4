#include <windows.h>

#include <baton/core/error.hpp>

#include "opengl.hpp"

namespace baton::render {

Context Context::headless() {
  // WGL has no context without a window, so this one has a window that is never shown.
  class WglOwner : public Owner {
   public:
    WglOwner() {
      const PIXELFORMATDESCRIPTOR format{.nSize = sizeof(PIXELFORMATDESCRIPTOR),
                                         .nVersion = 1,
                                         .dwFlags = PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL,
                                         .cColorBits = 32};
      if (window_ && SetPixelFormat(surface_, ChoosePixelFormat(surface_, &format), &format) != FALSE)
        context_ = wglCreateContext(surface_);
    }
    ~WglOwner() override {
      if (context_) wglDeleteContext(context_);
      ReleaseDC(window_, surface_);
      DestroyWindow(window_);
    }
    void make_current() override {
      if (!context_)
        throw Error{ErrorCode::no_driver, "OpenGL", "WGL offers no context", "install your GPU's driver"};
      if (wglMakeCurrent(surface_, context_) == FALSE)
        throw Error{ErrorCode::not_current, "OpenGL", "the headless context cannot be made current",
                    "it must not be current on another thread"};
    }

   private:
    HWND window_ = CreateWindowW(L"STATIC", L"", WS_POPUP, 0, 0, 1, 1, nullptr, nullptr, nullptr, nullptr);
    HDC surface_ = GetDC(window_);
    HGLRC context_ = nullptr;
  };

  auto owner = std::make_unique<WglOwner>();
  owner->make_current();
  return {[](const char* name) { return reinterpret_cast<Procedure>(wglGetProcAddress(name)); },
          std::move(owner)};
}

}  // namespace baton::render
