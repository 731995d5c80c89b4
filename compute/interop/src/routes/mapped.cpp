#include "routes/host_memory.hpp"

namespace baton::interop {
namespace {

class Mapped : public HostMemoryRoute {
 public:
  using HostMemoryRoute::HostMemoryRoute;

  std::shared_ptr<render::Storage> back_buffer(unsigned name, std::size_t bytes) override {
    return std::make_shared<MappedStorage>(gl, name, bytes);
  }

  std::unique_ptr<Link> link(const render::RawBuffer& buffer, Access access) override {
    const auto* storage = dynamic_cast<const MappedStorage*>(buffer.storage());
    return storage ? link_in_place(buffer, storage->pointer, access) : nullptr;
  }

  // GL cannot map a texture, so it goes through a pixel buffer.
  std::unique_ptr<Link> link(const render::Texture& texture, Access access) override {
    return link_through_pinned(texture, access, Placement::in_place);
  }
};

}  // namespace

std::shared_ptr<RouteDriver> open_mapped(Candidate& candidate) {
  const compute::DeviceInfo& device = candidate.device.info();
  if (!device.shares_host_memory) refuse(device.name, "does not share the host's memory");
  return std::make_shared<Mapped>(candidate.gl, candidate.plain_context());
}

}  // namespace baton::interop
