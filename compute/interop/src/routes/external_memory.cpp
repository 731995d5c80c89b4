#include <fmt/core.h>

#include "image_shape.hpp"
#include "routes/external_functions.hpp"
#include "routes/vulkan_exporter.hpp"

namespace baton::interop {
namespace {

using compute::check;
using render::Gl;

constexpr std::string_view subject = "external-memory";

struct ExternalStorage : render::Storage {
  ExternalStorage(const render::Context& gl, std::unique_ptr<Exportable> exported)
      : memory{std::move(exported)},
        in_gl{render::create_name<&Gl::CreateMemoryObjectsEXT, &Gl::DeleteMemoryObjectsEXT>(gl, subject)} {
    platform::import_memory(gl.state().gl, in_gl.get(), memory->size_bytes, memory->export_handle());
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
  SharedSemaphore(const RouteDriver& route, const ExternalFunctions& functions,
                  std::unique_ptr<Exportable> exported)
      : semaphore{std::move(exported)},
        in_gl{render::create_name<&Gl::GenSemaphoresEXT, &Gl::DeleteSemaphoresEXT>(route.gl, subject)},
        in_cl{nullptr, functions.release_semaphore} {
    platform::import_semaphore(route.gl.state().gl, in_gl.get(), semaphore->export_handle());
    render::check(route.gl, subject);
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
    check(status, subject, "clCreateSemaphoreWithPropertiesKHR");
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
  }

  void resume_gl(std::span<Link* const> /*links*/) override {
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
  const ExternalFunctions& cl_;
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
    if (render::format_info(format).plain != format) return nullptr;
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
    const compute::ImageFormat pixels = image_format(texture.format());
    const cl_image_format format{static_cast<cl_channel_order>(pixels.order),
                                 static_cast<cl_channel_type>(pixels.type)};
    const cl_image_desc shape{CL_MEM_OBJECT_IMAGE2D, texture.size().x, texture.size().y};
    return import(texture, true, [&](const cl_mem_properties* properties, cl_int* status) {
      return functions_.import_image(cl.native(), properties, compute::memory_flags(access), &format, &shape,
                                     nullptr, status);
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
        platform::handle_names().opencl_memory, static_cast<cl_mem_properties>(handle.value),
        memory_device_list, reinterpret_cast<cl_mem_properties>(cl.device().native())};
    auto link = std::make_unique<ExternalLink>();
    cl_int status = CL_SUCCESS;
    link->memory = create(properties.data(), &status);
    check(status, object.label(), "the import into OpenCL");
    handle.imported();
    link->name = object.name();
    link->is_texture = is_texture;
    return link;
  }

  ExternalFunctions functions_;
  VulkanExporter vulkan_;
};

}  // namespace

std::shared_ptr<RouteDriver> open_external_memory(Candidate& candidate) {
  for (const std::string_view extension : platform::handle_names().opencl_extensions)
    if (!candidate.device.has_extension(extension))
      refuse(candidate.device.info().name, fmt::format("lacks {}", extension));
  const Gl& gl = candidate.gl.state().gl;
  const render::ContextInfo& info = candidate.gl.info();
  if (!platform::can_import(gl) || !info.device_uuid)
    refuse(info.renderer, fmt::format("lacks {}", platform::handle_names().opengl_extensions));
  return std::make_shared<ExternalMemory>(candidate, VulkanExporter{*info.device_uuid});
}

}  // namespace baton::interop
