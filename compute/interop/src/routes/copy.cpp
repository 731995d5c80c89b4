#include "routes/host_memory.hpp"

namespace baton::interop {
namespace {

class Copy : public HostMemoryRoute {
 public:
  using HostMemoryRoute::HostMemoryRoute;

  std::unique_ptr<Link> link(const render::RawBuffer& buffer, Access access) override {
    return link_through_pinned(buffer, access);
  }

  std::unique_ptr<Link> link(const render::Texture& texture, Access access) override {
    return link_through_pinned(texture, access, Placement::on_device);
  }
};

}  // namespace

std::shared_ptr<RouteDriver> open_copy(Candidate& candidate) {
  return std::make_shared<Copy>(candidate.gl, candidate.plain_context());
}

}  // namespace baton::interop
