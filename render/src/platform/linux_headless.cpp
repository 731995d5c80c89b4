#include <cstring>

#include <baton/core/error.hpp>

#include "opengl.hpp"

// After glad, whose copy of khrplatform.h must be the one in use.
#include <EGL/egl.h>
#include <EGL/eglext.h>

namespace baton::render {
namespace {

std::vector<EGLDeviceEXT> devices_with_gpus_first() {
  const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
  const auto query =
      reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
  EGLint count = 0;
  if (!list || !query || list(0, nullptr, &count) == EGL_FALSE || count == 0) return {};
  std::vector<EGLDeviceEXT> devices(count);
  list(count, devices.data(), &count);
  std::vector<EGLDeviceEXT> gpus;
  std::vector<EGLDeviceEXT> software;
  for (EGLDeviceEXT device : devices) {
    const char* extensions = query(device, EGL_EXTENSIONS);
    const bool is_software =
        extensions != nullptr && std::strstr(extensions, "EGL_MESA_device_software") != nullptr;
    (is_software ? software : gpus).push_back(device);
  }
  gpus.insert(gpus.end(), software.begin(), software.end());
  return gpus;
}

EGLContext create_context(EGLDisplay display) {
  constexpr std::array<EGLint, 7> attributes{EGL_CONTEXT_MAJOR_VERSION,
                                             4,
                                             EGL_CONTEXT_MINOR_VERSION,
                                             5,
                                             EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                             EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                             EGL_NONE};
  if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE)
    return EGL_NO_CONTEXT;
  return eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
}

}  // namespace

Context Context::headless() {
  // The display is never terminated: EGL hands the same one to everyone in the process.
  class EglOwner : public Owner {
   public:
    EglOwner(EGLDisplay display, EGLContext context) : display_{display}, context_{context} {}
    ~EglOwner() override {
      if (eglGetCurrentContext() == context_)
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
      eglDestroyContext(display_, context_);
    }
    void make_current() override {
      if (eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE)
        throw Error{ErrorCode::not_current, "OpenGL", "the headless context cannot be made current",
                    "it must not be current on another thread, nor a window's context on this one"};
    }

   private:
    EGLDisplay display_;
    EGLContext context_;
  };

  for (EGLDeviceEXT device : devices_with_gpus_first()) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (EGLContext context = create_context(display)) {
      auto owner = std::make_unique<EglOwner>(display, context);
      owner->make_current();
      return {eglGetProcAddress, std::move(owner)};
    }
  }
  throw Error{ErrorCode::no_driver, "OpenGL", "no EGL device offers version 4.5",
              "install your GPU's driver, or libegl-mesa0 and libgl1-mesa-dri to run on the CPU"};
}

}  // namespace baton::render
