#include "routes/external_handoff.hpp"

namespace baton::interop {
namespace {

struct SharedSemaphore {
  SharedSemaphore(const RouteDriver& route, const ExternalFunctions& functions,
                  std::unique_ptr<Exportable> exported)
      : semaphore{std::move(exported)},
        in_gl{render::create_name<&render::Gl::GenSemaphoresEXT, &render::Gl::DeleteSemaphoresEXT>(
            route.gl, external_subject)},
        in_cl{nullptr, functions.release_semaphore} {
    platform::import_semaphore(route.gl.state().gl, in_gl.get(), semaphore->export_handle());
    render::check(route.gl, external_subject);
    ExportedHandle handle = semaphore->export_handle();
    const std::array<cl_semaphore_properties_khr, 8> properties{
        CL_SEMAPHORE_TYPE_KHR,
        CL_SEMAPHORE_TYPE_BINARY_KHR,
        platform::handle_names().opencl_semaphore,
        static_cast<cl_semaphore_properties_khr>(handle.value),
        semaphore_device_list,
        reinterpret_cast<cl_semaphore_properties_khr>(route.cl.device().native())};
    cl_int status = CL_SUCCESS;
    in_cl.reset(functions.import_semaphore(route.cl.native(), properties.data(), &status));
    compute::check(status, external_subject, "clCreateSemaphoreWithPropertiesKHR");
    handle.imported();
  }

  std::unique_ptr<Exportable> semaphore;
  render::Name in_gl;
  std::unique_ptr<_cl_semaphore_khr, decltype(&clReleaseSemaphoreKHR)> in_cl;
};

// A binary semaphore must not be signalled twice before a wait, so each open batch has its own pair.
class SemaphoreHandoff : public Handoff {
 public:
  SemaphoreHandoff(const RouteDriver& route, const ExternalFunctions& functions, const VulkanExporter& vulkan)
      : barriers_{route.gl.state().gl},
        cl_{functions},
        gl_done_{route, functions, vulkan.semaphore()},
        cl_done_{route, functions, vulkan.semaphore()} {}

  void acquire(cl_command_queue queue, std::span<Link* const> links) override {
    objects_.clear();
    for (const Link* link : links) objects_.push_back(link->memory());
    barriers_.signal(gl_done_.in_gl.get(), links);
    cl_semaphore_khr semaphore = gl_done_.in_cl.get();
    check(cl_.wait(queue, 1, &semaphore, nullptr, 0, nullptr, nullptr), "clEnqueueWaitSemaphoresKHR");
    check(cl_.acquire(queue, count(), objects_.data(), 0, nullptr, nullptr),
          "clEnqueueAcquireExternalMemObjectsKHR");
  }

  void release(cl_command_queue queue, std::span<Link* const> /*links*/) override {
    check(cl_.release(queue, count(), objects_.data(), 0, nullptr, nullptr),
          "clEnqueueReleaseExternalMemObjectsKHR");
    cl_semaphore_khr semaphore = cl_done_.in_cl.get();
    check(cl_.signal(queue, 1, &semaphore, nullptr, 0, nullptr, nullptr), "clEnqueueSignalSemaphoresKHR");
    check(clFlush(queue), "clFlush");
  }

  void resume_gl(std::span<Link* const> links) override { barriers_.wait(cl_done_.in_gl.get(), links); }

 private:
  static void check(cl_int status, std::string_view call) { compute::check(status, external_subject, call); }
  cl_uint count() const { return static_cast<cl_uint>(objects_.size()); }

  GlBarriers barriers_;
  const ExternalFunctions& cl_;
  SharedSemaphore gl_done_;
  SharedSemaphore cl_done_;
  std::vector<cl_mem> objects_;
};

}  // namespace

HandoffMaker semaphore_handoffs(const RouteDriver& route, const ExternalFunctions& functions,
                                const VulkanExporter& vulkan) {
  return [&] { return std::make_unique<SemaphoreHandoff>(route, functions, vulkan); };
}

}  // namespace baton::interop
