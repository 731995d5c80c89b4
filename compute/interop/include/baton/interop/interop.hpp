#pragma once

#include <baton/compute/queue.hpp>
#include <baton/core/log.hpp>
#include <baton/interop/held.hpp>
#include <baton/interop/route.hpp>
#include <baton/render/buffer.hpp>
#include <baton/render/texture.hpp>

namespace baton::interop {

/// Choices that an `Interop` otherwise makes for itself.
struct Options {
  /// Forces a route: one that cannot work is an error. By default `BATON_ROUTE`, or else the fastest that
  /// works.
  std::optional<Route> route = {};
  /// By default `BATON_DEVICE`, or else the device that drives the GL context.
  std::optional<compute::Device> device = {};
  Log log = log_warnings_to_stderr;
  compute::CacheOptions cache = {};
  /// By default `BATON_SYNC`, or else `relay`, or `wait` where the process has fewer than four cores.
  std::optional<Sync> sync = {};
};

/// Lends the objects of one GL context to OpenCL. Use it on the thread where that context is current.
/// Copies refer to the same one.
class Interop {
 public:
  /// Takes the first route that passes a known-value round trip. Throws `route_unavailable` if none does.
  explicit Interop(const render::Context& gl, const Options& options = {});
  Route route() const;
  const render::Context& gl() const;
  /// Why each faster route was passed over, followed by the verdict on the one in use.
  std::span<const Verdict> verdicts() const;
  /// The context for the queues and programs that work on shared objects.
  const compute::Context& context() const;
  /// Makes this route the one whose storage `.shared = true` objects take. Only needed when another `Interop`
  /// has been made on the same GL context since.
  void provide_storage() const;

  /// With `Access::write_only`, whatever OpenCL leaves unwritten is undefined after the release.
  template <class T>
  SharedBuffer<T> bind(const render::Buffer<T>& buffer, Access access = Access::read_write) const {
    return SharedBuffer<T>{bind_buffer(buffer, access)};
  }
  /// One level of a texture of any kind, or one face of a cube. Its pixels arrive in `plain_format()`, so
  /// sRGB stays encoded and depth is one float; they are widened where the device lacks that format.
  /// Samples arrive resolved. A format with stencil can only be read.
  SharedImage bind(const render::Texture& texture, Access access = Access::read_write) const;
  /// A texture as a buffer of tight rows, in its `plain_format()`. On a CPU device this is
  /// much faster to work on than an image.
  SharedBuffer<std::byte> bind_pixels(const render::Texture& texture,
                                      Access access = Access::read_write) const;

  /// Takes on the size and format that the host has since given a borrowed object. Baton's own need no call.
  void rebind(const Shared& shared) const;

  /// Hands the objects to `queue`, which must be in-order, in one batch and after all GL work issued so far.
  template <std::derived_from<Shared>... Objects>
  Held acquire(compute::Queue& queue, const Objects&... objects) const {
    return acquire(queue, std::array<const Shared*, sizeof...(Objects)>{&objects...});
  }
  Held acquire(compute::Queue& queue, std::span<const Shared* const> objects) const;
  /// The same, once `after` are complete too, and with an event. It does not wait for them.
  Acquisition acquire_async(compute::Queue& queue, std::span<const Shared* const> objects,
                            std::span<const compute::Event> after = {}) const;

 private:
  friend class Selection;
  explicit Interop(std::shared_ptr<Session> session) : session_{std::move(session)} {}
  std::shared_ptr<Binding> bind_buffer(const render::RawBuffer& buffer, Access access) const;

  std::shared_ptr<Session> session_;
};

/// Tries every route, with the device that an `Interop` would take.
std::vector<Verdict> survey_routes(const render::Context& gl,
                                   const std::optional<compute::Device>& device = {});

}  // namespace baton::interop
