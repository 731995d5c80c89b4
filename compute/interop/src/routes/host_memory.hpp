#pragma once

#include "route_driver.hpp"

namespace baton::interop {

/// A GL buffer's storage, mapped for as long as the buffer lives.
struct MappedStorage : render::Storage {
  MappedStorage(const render::Context& gl, GLuint buffer, std::size_t bytes);
  bool is_in_host_memory() const override { return true; }
  void* pointer = nullptr;
};

/// What `mapped` and `copy` have in common: GL and OpenCL meet in host memory that GL has mapped.
class HostMemoryRoute : public RouteDriver {
 public:
  using RouteDriver::RouteDriver;
  std::unique_ptr<Handoff> make_handoff() override;

 protected:
  /// Whether OpenCL works in the host memory itself, or in its own with a transfer each way.
  enum class Placement { in_place, on_device };

  /// For a buffer whose own storage is mapped at `pointer`.
  std::unique_ptr<Link> link_in_place(const render::RawBuffer& buffer, void* pointer, Access access);
  /// These meet in a pinned buffer of their own, which GL copies the object to and from.
  std::unique_ptr<Link> link_through_pinned(const render::RawBuffer& buffer, Access access);
  std::unique_ptr<Link> link_through_pinned(const render::Texture& texture, Access access,
                                            Placement placement);
};

}  // namespace baton::interop
