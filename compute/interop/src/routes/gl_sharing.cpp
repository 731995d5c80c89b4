#include "routes/gl_sharing.hpp"

#include "route_driver.hpp"

namespace baton::interop {
namespace {

using compute::check;

constexpr std::string_view extension = "cl_khr_gl_sharing";

bool is_nvidia(const compute::Device& device) {
  return device.info().vendor.starts_with("NVIDIA");
}

std::array<cl_context_properties, 7> sharing_properties(const render::Context& gl,
                                                        const compute::Device& device) {
  const render::NativeContext& native = gl.native();
  return {CL_GL_CONTEXT_KHR,
          reinterpret_cast<cl_context_properties>(native.context),
          native.api == render::NativeContext::Api::egl ? CL_EGL_DISPLAY_KHR : CL_GLX_DISPLAY_KHR,
          reinterpret_cast<cl_context_properties>(native.display),
          CL_CONTEXT_PLATFORM,
          reinterpret_cast<cl_context_properties>(device.native_platform()),
          0};
}

compute::Context sharing_context(const render::Context& gl, const compute::Device& device) {
  // NVIDIA shares without listing the extension. PoCL accepts the context, then ends the process.
  if (!device.has_extension(extension) && !is_nvidia(device))
    refuse(device.info().name, "lacks cl_khr_gl_sharing");
  cl_int status = CL_SUCCESS;
  cl_device_id native = device.native();
  const cl::Context context{
      clCreateContext(sharing_properties(gl, device).data(), 1, &native, nullptr, nullptr, &status)};
  const bool is_egl = gl.native().api == render::NativeContext::Api::egl;
  check(status, device.info().name, is_egl ? "sharing with an EGL context" : "sharing with a GLX context");
  return compute::Context::wrap(context());
}

class SharingHandoff : public Handoff {
 public:
  SharingHandoff(const render::Gl& gl, bool implicit_sync) : gl_{gl}, implicit_sync_{implicit_sync} {}

  void acquire(cl_command_queue queue, std::span<Link* const> links) override {
    objects_.clear();
    for (const Link* link : links) objects_.push_back(link->memory());
    if (!implicit_sync_) gl_.Finish();
    check(clEnqueueAcquireGLObjects(queue, count(), objects_.data(), 0, nullptr, nullptr), extension,
          "clEnqueueAcquireGLObjects");
  }

  void release(cl_command_queue queue, std::span<Link* const> /*links*/) override {
    check(clEnqueueReleaseGLObjects(queue, count(), objects_.data(), 0, nullptr, nullptr), extension,
          "clEnqueueReleaseGLObjects");
    if (!implicit_sync_) check(clFinish(queue), extension, "clFinish");
  }

 private:
  cl_uint count() const { return static_cast<cl_uint>(objects_.size()); }

  const render::Gl& gl_;
  bool implicit_sync_;
  std::vector<cl_mem> objects_;
};

class GlSharing : public RouteDriver {
 public:
  using RouteDriver::RouteDriver;

  std::unique_ptr<Link> link(const render::RawBuffer& buffer, Access access) override {
    return wrap(buffer, "clCreateFromGLBuffer", [&](cl_int* status) {
      return clCreateFromGLBuffer(cl.native(), compute::memory_flags(access), buffer.name(), status);
    });
  }

  std::unique_ptr<Link> link(const render::Texture& texture, Access access) override {
    // The host may respecify its texture at any time, which no driver survives while it is shared.
    if (texture.is_borrowed()) return nullptr;
    return wrap(texture, "clCreateFromGLTexture", [&](cl_int* status) {
      return clCreateFromGLTexture(cl.native(), compute::memory_flags(access), GL_TEXTURE_2D, 0,
                                   texture.name(), status);
    });
  }

  std::unique_ptr<Handoff> make_handoff() override {
    // Other drivers list cl_khr_gl_event without keeping all of its promises, so they get the portable order.
    const bool implicit_sync = is_nvidia(cl.device()) && cl.device().has_extension("cl_khr_gl_event");
    return std::make_unique<SharingHandoff>(gl.state().gl, implicit_sync);
  }

 private:
  template <class Create>
  std::unique_ptr<Link> wrap(const render::Object& object, std::string_view call, Create create) {
    if (object.storage()) return nullptr;
    gl.finish();  // some drivers only allocate the storage now
    auto link = std::make_unique<Link>();
    cl_int status = CL_SUCCESS;
    link->memory = create(&status);
    check(status, object.label(), call);
    return link;
  }
};

}  // namespace

bool claims_gl_context(const render::Context& gl, const compute::Device& device) {
  if (!device.has_extension(extension)) return false;
  const auto ask = reinterpret_cast<decltype(&clGetGLContextInfoKHR)>(
      clGetExtensionFunctionAddressForPlatform(device.native_platform(), "clGetGLContextInfoKHR"));
  cl_device_id current = nullptr;  // stays null when "no device" is reported as success
  return ask &&
         ask(sharing_properties(gl, device).data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
             sizeof(cl_device_id), &current, nullptr) == CL_SUCCESS &&
         current == device.native();
}

std::shared_ptr<RouteDriver> open_gl_sharing(Candidate& candidate) {
  return std::make_shared<GlSharing>(candidate.gl, sharing_context(candidate.gl, candidate.device));
}

}  // namespace baton::interop
