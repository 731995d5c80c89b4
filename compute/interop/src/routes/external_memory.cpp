#include <dlfcn.h>
#include <fmt/core.h>

#include "route_driver.hpp"
#include "routes/vulkan_exporter.hpp"

namespace baton::interop {
namespace {

using compute::check;
using render::Gl;

constexpr std::string_view subject = "external-memory";

// Headers disagree on the names of these, and older ones lack the second.
constexpr cl_mem_properties memory_device_list = 0x2051;
constexpr cl_semaphore_properties_khr semaphore_device_list = 0x2053;

// Looked up, not linked, so that Baton still starts with a loader from before OpenCL 3.0.
struct Functions {
  explicit Functions(const compute::Device& device) : platform{device.native_platform()} {}

  template <class Function>
  Function find(const char* name) const {
    void* address = clGetExtensionFunctionAddressForPlatform(platform, name);
    if (!address) address = dlsym(RTLD_DEFAULT, name);
    if (!address) refuse("OpenCL", fmt::format("lacks {}", name));
    return reinterpret_cast<Function>(address);
  }
#define BATON_FIND(name) \
  find<decltype(&name)>(#name)  // NOLINT(bugprone-macro-parentheses): a function's name

  cl_platform_id platform;
  decltype(&clCreateBufferWithProperties) import_buffer = BATON_FIND(clCreateBufferWithProperties);
  decltype(&clCreateImageWithProperties) import_image = BATON_FIND(clCreateImageWithProperties);
  decltype(&clCreateSemaphoreWithPropertiesKHR) import_semaphore =
      BATON_FIND(clCreateSemaphoreWithPropertiesKHR);
  decltype(&clReleaseSemaphoreKHR) release_semaphore = BATON_FIND(clReleaseSemaphoreKHR);
  decltype(&clEnqueueWaitSemaphoresKHR) wait = BATON_FIND(clEnqueueWaitSemaphoresKHR);
  decltype(&clEnqueueSignalSemaphoresKHR) signal = BATON_FIND(clEnqueueSignalSemaphoresKHR);
  decltype(&clEnqueueAcquireExternalMemObjectsKHR) acquire =
      BATON_FIND(clEnqueueAcquireExternalMemObjectsKHR);
  decltype(&clEnqueueReleaseExternalMemObjectsKHR) release =
      BATON_FIND(clEnqueueReleaseExternalMemObjectsKHR);
};

struct ExternalStorage : render::Storage {
  ExternalStorage(const render::Context& gl, std::unique_ptr<Exportable> exported)
      : memory{std::move(exported)},
        in_gl{render::create_name<&Gl::CreateMemoryObjectsEXT, &Gl::DeleteMemoryObjectsEXT>(gl, subject)} {
    gl.state().gl.ImportMemoryFdEXT(in_gl.get(), memory->size_bytes, GL_HANDLE_TYPE_OPAQUE_FD_EXT,
                                    memory->export_handle().hand_over());
    render::check(gl, subject);
  }

  std::unique_ptr<Exportable> memory;
  render::Name in_gl;
};

struct ExternalLink : Link {
  GLuint name = 0;
  bool is_texture = false;
};

struct SharedSemaphore {
  SharedSemaphore(const RouteDriver& route, const Functions& functions, std::unique_ptr<Exportable> exported)
      : semaphore{std::move(exported)},
        in_gl{render::create_name<&Gl::GenSemaphoresEXT, &Gl::DeleteSemaphoresEXT>(route.gl, subject)},
        in_cl{nullptr, functions.release_semaphore} {
    route.gl.state().gl.ImportSemaphoreFdEXT(in_gl.get(), GL_HANDLE_TYPE_OPAQUE_FD_EXT,
                                             semaphore->export_handle().hand_over());
    render::check(route.gl, subject);
    ExportedHandle handle = semaphore->export_handle();
    const std::array<cl_semaphore_properties_khr, 8> properties{
        CL_SEMAPHORE_TYPE_KHR,
        CL_SEMAPHORE_TYPE_BINARY_KHR,
        CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR,
        static_cast<cl_semaphore_properties_khr>(handle.get()),
        semaphore_device_list,
        reinterpret_cast<cl_semaphore_properties_khr>(route.cl.device().native())};
    cl_int status = CL_SUCCESS;
    in_cl.reset(functions.import_semaphore(route.cl.native(), properties.data(), &status));
    check(status, subject, "clCreateSemaphoreWithPropertiesKHR");
    handle.hand_over();
  }

  std::unique_ptr<Exportable> semaphore;
  render::Name in_gl;
  std::unique_ptr<_cl_semaphore_khr, decltype(&clReleaseSemaphoreKHR)> in_cl;
};

// A binary semaphore must not be signalled twice before a wait, so each open batch has its own pair.
class SemaphoreHandoff : public Handoff {
 public:
  SemaphoreHandoff(const RouteDriver& route, const Functions& functions, const VulkanExporter& vulkan)
      : gl_{route.gl.state().gl},
        cl_{functions},
        gl_done_{route, functions, vulkan.semaphore()},
        cl_done_{route, functions, vulkan.semaphore()} {}

  void acquire(cl_command_queue queue, std::span<Link* const> links) override {
    gather(links);
    gl_.SignalSemaphoreEXT(gl_done_.in_gl.get(), count(buffers_), buffers_.data(), count(textures_),
                           textures_.data(), layouts_.data());
    gl_.Flush();
    cl_semaphore_khr semaphore = gl_done_.in_cl.get();
    check(cl_.wait(queue, 1, &semaphore, nullptr, 0, nullptr, nullptr), subject,
          "clEnqueueWaitSemaphoresKHR");
    check(cl_.acquire(queue, count(objects_), objects_.data(), 0, nullptr, nullptr), subject,
          "clEnqueueAcquireExternalMemObjectsKHR");
  }

  void release(cl_command_queue queue, std::span<Link* const> /*links*/) override {
    check(cl_.release(queue, count(objects_), objects_.data(), 0, nullptr, nullptr), subject,
          "clEnqueueReleaseExternalMemObjectsKHR");
    cl_semaphore_khr semaphore = cl_done_.in_cl.get();
    check(cl_.signal(queue, 1, &semaphore, nullptr, 0, nullptr, nullptr), subject,
          "clEnqueueSignalSemaphoresKHR");
    check(clFlush(queue), subject, "clFlush");
    gl_.WaitSemaphoreEXT(cl_done_.in_gl.get(), count(buffers_), buffers_.data(), count(textures_),
                         textures_.data(), layouts_.data());
  }

 private:
  template <class T>
  static unsigned count(const std::vector<T>& list) {
    return static_cast<unsigned>(list.size());
  }

  void gather(std::span<Link* const> links) {
    objects_.clear();
    buffers_.clear();
    textures_.clear();
    for (const Link* link : links) {
      const auto& ours = static_cast<const ExternalLink&>(*link);
      objects_.push_back(ours.memory());
      (ours.is_texture ? textures_ : buffers_).push_back(ours.name);
    }
    layouts_.assign(textures_.size(), GL_LAYOUT_GENERAL_EXT);
  }

  const Gl& gl_;
  const Functions& cl_;
  SharedSemaphore gl_done_;
  SharedSemaphore cl_done_;
  std::vector<cl_mem> objects_;
  std::vector<GLuint> buffers_;
  std::vector<GLuint> textures_;
  std::vector<GLenum> layouts_;
};

class ExternalMemory : public RouteDriver {
 public:
  ExternalMemory(Candidate& candidate, VulkanExporter vulkan)
      : RouteDriver{candidate.gl, candidate.plain_context()},
        functions_{candidate.device},
        vulkan_{std::move(vulkan)} {}

  std::shared_ptr<render::Storage> back_buffer(unsigned name, std::size_t bytes) override {
    auto storage = std::make_shared<ExternalStorage>(gl, vulkan_.buffer_memory(bytes));
    gl.state().gl.NamedBufferStorageMemEXT(name, static_cast<GLsizeiptr>(bytes), storage->in_gl.get(), 0);
    return storage;
  }

  std::shared_ptr<render::Storage> back_texture(unsigned name, glm::uvec2 size,
                                                render::Format format) override {
    if (!image_format(format)) return nullptr;
    auto storage = std::make_shared<ExternalStorage>(gl, vulkan_.image_memory(size, format));
    gl.state().gl.TextureStorageMem2DEXT(name, 1, render::gl_format(format).internal,
                                         static_cast<GLsizei>(size.x), static_cast<GLsizei>(size.y),
                                         storage->in_gl.get(), 0);
    return storage;
  }

  std::unique_ptr<Link> link(const render::RawBuffer& buffer, Access access) override {
    return import(buffer, false, [&](const cl_mem_properties* properties, cl_int* status) {
      return functions_.import_buffer(cl.native(), properties, compute::memory_flags(access),
                                      buffer.size_bytes(), nullptr, status);
    });
  }

  std::unique_ptr<Link> link(const render::Texture& texture, Access access) override {
    const ImageShape shape{texture};
    return import(texture, true, [&](const cl_mem_properties* properties, cl_int* status) {
      return functions_.import_image(cl.native(), properties, compute::memory_flags(access), &shape.format,
                                     &shape.descriptor, nullptr, status);
    });
  }

  std::unique_ptr<Handoff> make_handoff() override {
    return std::make_unique<SemaphoreHandoff>(*this, functions_, vulkan_);
  }

 private:
  template <class Create>
  std::unique_ptr<Link> import(const render::Object& object, bool is_texture, Create create) {
    const auto* storage = dynamic_cast<const ExternalStorage*>(object.storage());
    if (!storage) return nullptr;
    ExportedHandle handle = storage->memory->export_handle();
    const std::array<cl_mem_properties, 6> properties{
        CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, static_cast<cl_mem_properties>(handle.get()),
        memory_device_list, reinterpret_cast<cl_mem_properties>(cl.device().native())};
    auto link = std::make_unique<ExternalLink>();
    cl_int status = CL_SUCCESS;
    link->memory = create(properties.data(), &status);
    check(status, object.label(), "the import into OpenCL");
    handle.hand_over();
    link->name = object.name();
    link->is_texture = is_texture;
    return link;
  }

  Functions functions_;
  VulkanExporter vulkan_;
};

}  // namespace

std::shared_ptr<RouteDriver> open_external_memory(Candidate& candidate) {
  for (const std::string_view extension :
       {"cl_khr_external_memory_opaque_fd", "cl_khr_external_semaphore_opaque_fd"})
    if (!candidate.device.has_extension(extension))
      refuse(candidate.device.info().name, fmt::format("lacks {}", extension));
  const Gl& gl = candidate.gl.state().gl;
  const render::ContextInfo& info = candidate.gl.info();
  if (gl.EXT_memory_object_fd == 0 || gl.EXT_semaphore_fd == 0 || !info.device_uuid)
    refuse(info.renderer, "lacks GL_EXT_memory_object_fd or GL_EXT_semaphore_fd");
  return std::make_shared<ExternalMemory>(candidate, VulkanExporter{*info.device_uuid});
}

}  // namespace baton::interop
