#include <fmt/core.h>

#include "image_shape.hpp"
#include "quirks.hpp"
#include "routes/external_handoff.hpp"

namespace baton::interop {
namespace {

using compute::check;
using render::Gl;

struct ExternalStorage : render::Storage {
  ExternalStorage(const render::Context& gl, std::unique_ptr<Exportable> exported)
      : memory{std::move(exported)},
        in_gl{render::create_name<&Gl::CreateMemoryObjectsEXT, &Gl::DeleteMemoryObjectsEXT>(
            gl, external_subject)} {
    platform::import_memory(gl.state().gl, in_gl.get(), memory->size_bytes, memory->export_handle());
    render::check(gl, external_subject);
  }

  std::unique_ptr<Exportable> memory;
  render::Name in_gl;
};

class ExternalMemory : public RouteDriver {
 public:
  ExternalMemory(Candidate& candidate, VulkanExporter vulkan)
      : RouteDriver{candidate.gl, candidate.plain_context()},
        functions_{candidate.device},
        vulkan_{std::move(vulkan)},
        handoffs_{compute::leaks_on_each_external_turn(candidate.device.platform()) &&
                          candidate.sync != Sync::semaphores
                      ? relayed_handoffs(*this, vulkan_, candidate.sync)
                      : semaphore_handoffs(*this, functions_, vulkan_)} {}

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

  std::unique_ptr<Handoff> make_handoff() override { return handoffs_(); }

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
  HandoffMaker handoffs_;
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
