#include "routes/gl_sharing.hpp"

#include "quirks.hpp"
#include "route_driver.hpp"

namespace baton::interop {
namespace {

using compute::check;

constexpr std::string_view extension = "cl_khr_gl_sharing";

struct WindowSystem {
  cl_context_properties display_property;
  std::string_view sharing;
};

WindowSystem window_system(const render::Context& gl) {
  using Api = render::NativeContext::Api;
  if (gl.native().api == Api::wgl) return {CL_WGL_HDC_KHR, "sharing with a WGL context"};
  if (gl.native().api == Api::glx) return {CL_GLX_DISPLAY_KHR, "sharing with a GLX context"};
  return {CL_EGL_DISPLAY_KHR, "sharing with an EGL context"};
}

std::array<cl_context_properties, 7> sharing_properties(const render::Context& gl,
                                                        const compute::Device& device) {
  const render::NativeContext& native = gl.native();
  return {CL_GL_CONTEXT_KHR,
          reinterpret_cast<cl_context_properties>(native.context),
          window_system(gl).display_property,
          reinterpret_cast<cl_context_properties>(native.display),
          CL_CONTEXT_PLATFORM,
          reinterpret_cast<cl_context_properties>(device.native_platform()),
          0};
}

compute::Context sharing_context(const Candidate& candidate) {
  const compute::Device& device = candidate.device;
  // NVIDIA shares without listing the extension. PoCL accepts the context, then ends the process.
  if (!device.has_extension(extension) && !compute::is_nvidia(device.platform()))
    refuse(device.info().name, "lacks cl_khr_gl_sharing");
  cl_int status = CL_SUCCESS;
  cl_device_id native = device.native();
  const cl::Context context{clCreateContext(sharing_properties(candidate.gl, device).data(), 1, &native,
                                            nullptr, nullptr, &status)};
  check(status, device.info().name, window_system(candidate.gl).sharing);
  return compute::Context::wrap(context(), candidate.options);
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

  void resume_gl(std::span<Link* const> /*links*/) override {}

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
    if (!can_share(buffer)) return nullptr;
    auto link = std::make_unique<Link>();
    cl_int status = CL_SUCCESS;
    link->memory = clCreateFromGLBuffer(cl.native(), compute::memory_flags(access), buffer.name(), &status);
    check(status, buffer.label(), "clCreateFromGLBuffer");
    return link;
  }

  std::unique_ptr<Link> link(const render::Texture& texture, Access access) override {
    if (texture.samples() != 1 || !can_share(texture)) return nullptr;
    const cl_mem_flags flags = compute::memory_flags(access);
    const auto face = texture.cube_face();
    const GLenum target = face ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + static_cast<GLenum>(*face)
                               : render::gl_target(texture.kind());
    auto link = std::make_unique<Link>();
    link->memory =
        target == GL_RENDERBUFFER
            ? clCreateFromGLRenderbuffer(cl.native(), flags, texture.name(), nullptr)
            : clCreateFromGLTexture(cl.native(), flags, target, static_cast<cl_GLint>(texture.level_index()),
                                    texture.name(), nullptr);
    // A driver may refuse any level, kind or format, and the texture is then staged.
    return link->memory() ? std::move(link) : nullptr;
  }

  std::unique_ptr<Handoff> make_handoff() override {
    // Other drivers list cl_khr_gl_event without keeping all of its promises, so they get the portable order.
    const bool implicit_sync =
        compute::is_nvidia(cl.device().platform()) && cl.device().has_extension("cl_khr_gl_event");
    return std::make_unique<SharingHandoff>(gl.state().gl, implicit_sync);
  }

 private:
  // A host may orphan its object, or delete it and reuse the name. GL shows neither, and OpenCL would go on
  // working in the old storage. A stage is copied by name, so it is always right.
  bool can_share(const render::Object& object) const {
    if (object.storage() || object.is_borrowed()) return false;
    gl.finish();  // some drivers only allocate the storage now
    return true;
  }
};

}  // namespace

bool claims_gl_context(const render::Context& gl, const compute::Device& device) {
  if (!device.has_extension(extension)) return false;
  const auto ask = reinterpret_cast<decltype(&clGetGLContextInfoKHR)>(
      clGetExtensionFunctionAddressForPlatform(device.native_platform(), "clGetGLContextInfoKHR"));
  cl_device_id current = nullptr;  // stays null when "no device" is reported as success
  return ask != nullptr &&
         ask(sharing_properties(gl, device).data(), CL_CURRENT_DEVICE_FOR_GL_CONTEXT_KHR,
             sizeof(cl_device_id), &current, nullptr) == CL_SUCCESS &&
         current == device.native();
}

std::shared_ptr<RouteDriver> open_gl_sharing(Candidate& candidate) {
  return std::make_shared<GlSharing>(candidate.gl, sharing_context(candidate));
}

}  // namespace baton::interop
