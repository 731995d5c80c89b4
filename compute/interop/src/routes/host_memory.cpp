#include "routes/host_memory.hpp"

#include <baton/render/copy.hpp>

#include "image_shape.hpp"

namespace baton::interop {
namespace {

using compute::check;

class PinnedProvider : public render::StorageProvider {
 public:
  explicit PinnedProvider(render::Context gl) : gl_{std::move(gl)} {}
  std::shared_ptr<render::Storage> back_buffer(unsigned name, std::size_t bytes) override {
    return std::make_shared<MappedStorage>(gl_, name, bytes);
  }

 private:
  render::Context gl_;
};

struct HostLink : Link {
  HostLink(const render::Object& object, std::size_t bytes, Access wanted)
      : label{object.label()}, size{bytes}, access{wanted} {}
  ~HostLink() override { memory = cl::Memory{}; }  // before the host memory that it may stand on

  void pin(const render::Context& gl) {
    const auto provider = std::make_shared<PinnedProvider>(gl);
    gl.add_storage_provider(provider);
    pinned.emplace(gl, render::BufferDescriptor{.count = size, .shared = true, .label = label});
    pointer = static_cast<const MappedStorage*>(pinned->storage())->pointer;
  }

  void copy_to_pinned() const {
    if (pinned && buffer) render::copy(*buffer, *pinned);
    if (pinned && texture) render::copy(*texture, *pinned);
  }

  void copy_from_pinned() const {
    if (pinned && buffer) render::copy(*pinned, *buffer);
    if (pinned && texture) render::copy(*pinned, *texture);
  }

  // With CL_MEM_USE_HOST_PTR, a transfer to or from the object's own pointer is how the specification lets
  // the two sides agree. It costs nothing where the driver works in that memory, and is right where it does
  // not.
  void send(cl_command_queue queue) const {
    check(texture ? clEnqueueWriteImage(queue, memory(), CL_FALSE, origin.data(), region.data(), 0, 0,
                                        pointer, 0, nullptr, nullptr)
                  : clEnqueueWriteBuffer(queue, memory(), CL_FALSE, 0, size, pointer, 0, nullptr, nullptr),
          label, "the transfer to OpenCL");
  }

  void fetch(cl_command_queue queue) const {
    check(texture ? clEnqueueReadImage(queue, memory(), CL_FALSE, origin.data(), region.data(), 0, 0, pointer,
                                       0, nullptr, nullptr)
                  : clEnqueueReadBuffer(queue, memory(), CL_FALSE, 0, size, pointer, 0, nullptr, nullptr),
          label, "the transfer from OpenCL");
  }

  static constexpr std::array<std::size_t, 3> origin{};
  std::array<std::size_t, 3> region{};
  std::string label;
  std::size_t size;
  Access access;
  void* pointer = nullptr;
  std::optional<render::RawBuffer> pinned;
  std::optional<render::RawBuffer> buffer;
  std::optional<render::Texture> texture;
};

class HostHandoff : public Handoff {
 public:
  explicit HostHandoff(const render::Gl& gl) : gl_{gl} {}

  void acquire(cl_command_queue queue, std::span<Link* const> links) override {
    for_each(links, reads, [](const HostLink& link) { link.copy_to_pinned(); });
    gl_.Finish();
    for_each(links, reads, [&](const HostLink& link) { link.send(queue); });
  }

  void release(cl_command_queue queue, std::span<Link* const> links) override {
    for_each(links, writes, [&](const HostLink& link) { link.fetch(queue); });
    check(clFinish(queue), "release", "clFinish");
  }

  void resume_gl(std::span<Link* const> links) override {
    for_each(links, writes, [](const HostLink& link) { link.copy_from_pinned(); });
  }

 private:
  template <class Action>
  static void for_each(std::span<Link* const> links, bool (*needs)(Access), Action action) {
    for (const Link* link : links)
      if (const auto& ours = static_cast<const HostLink&>(*link); needs(ours.access)) action(ours);
  }

  const render::Gl& gl_;
};

void create_buffer(HostLink& link, const compute::Context& context, void* in_place) {
  cl_int status = CL_SUCCESS;
  link.memory = clCreateBuffer(context.native(),
                               compute::memory_flags(link.access) | (in_place ? CL_MEM_USE_HOST_PTR : 0),
                               link.size, in_place, &status);
  check(status, link.label, "clCreateBuffer");
}

}  // namespace

MappedStorage::MappedStorage(const render::Context& gl, GLuint buffer, std::size_t bytes) {
  constexpr GLbitfield flags =
      GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
  const render::Gl& table = render::enter(gl, "mapped buffer");
  table.NamedBufferStorage(buffer, static_cast<GLsizeiptr>(bytes), nullptr, flags | GL_CLIENT_STORAGE_BIT);
  pointer = table.MapNamedBufferRange(buffer, 0, static_cast<GLsizeiptr>(bytes), flags);
  if (pointer) return;
  gl.state().reported_errors.clear();
  throw Error{ErrorCode::out_of_memory, "mapped buffer",
              "OpenGL cannot map " + std::to_string(bytes) + " bytes"};
}

std::unique_ptr<Handoff> HostMemoryRoute::make_handoff() {
  return std::make_unique<HostHandoff>(gl.state().gl);
}

std::unique_ptr<Link> HostMemoryRoute::link_in_place(const render::RawBuffer& buffer, void* pointer,
                                                     Access access) {
  auto link = std::make_unique<HostLink>(buffer, buffer.size_bytes(), access);
  link->pointer = pointer;
  create_buffer(*link, cl, pointer);
  return link;
}

std::unique_ptr<Link> HostMemoryRoute::link_through_pinned(const render::RawBuffer& buffer, Access access) {
  auto link = std::make_unique<HostLink>(buffer, buffer.size_bytes(), access);
  link->buffer = buffer.alias();
  link->pin(gl);
  create_buffer(*link, cl, nullptr);
  return link;
}

std::unique_ptr<Link> HostMemoryRoute::link_through_pinned(const render::Texture& texture, Access access,
                                                           Placement placement) {
  auto link = std::make_unique<HostLink>(texture, texture.size_bytes(), access);
  link->texture = texture.alias();
  link->pin(gl);
  const compute::ImageDescriptor shape = image_like(texture, texture.format(), access);
  link->region = {shape.width, shape.height, shape.depth};
  const compute::Image image =
      placement == Placement::in_place
          ? compute::Image::over(cl, shape, {static_cast<std::byte*>(link->pointer), link->size})
          : compute::Image{cl, shape};
  link->memory = cl::Memory{image.native(), true};
  return link;
}

}  // namespace baton::interop
