#pragma once

#include <span>

#include <baton/compute/context.hpp>
#include <baton/core/error.hpp>
#include <baton/interop/route.hpp>
#include <baton/render/buffer.hpp>
#include <baton/render/texture.hpp>

#include "opencl.hpp"
#include "opengl.hpp"

namespace baton::interop {

/// One GL object as a route sees it.
struct Link {
  virtual ~Link() = default;
  cl::Memory memory;
};

/// Moves one batch at a time to OpenCL and back. Every link was made by the same route.
class Handoff {
 public:
  virtual ~Handoff() = default;
  virtual void acquire(cl_command_queue queue, std::span<Link* const> links) = 0;
  /// OpenCL's half of the way back, which needs no current GL context. GL's half follows.
  virtual void release(cl_command_queue queue, std::span<Link* const> links) = 0;
  virtual void resume_gl(std::span<Link* const> links) = 0;
};

/// What each of the four routes implements. A route that cannot work throws from its constructor.
class RouteDriver : public render::StorageProvider {
 public:
  RouteDriver(render::Context gl_context, compute::Context compute_context)
      : gl{std::move(gl_context)}, cl{std::move(compute_context)} {}

  /// Null if the object does not suit the route, which a buffer with its storage always does.
  /// The GL object outlives its link.
  virtual std::unique_ptr<Link> link(const render::RawBuffer& buffer, Access access) = 0;
  /// The device has images of the texture's kind and format, and it is no buffer texture.
  virtual std::unique_ptr<Link> link(const render::Texture& texture, Access access) = 0;
  virtual std::unique_ptr<Handoff> make_handoff() = 0;

  // In this order, so that the OpenCL context goes first.
  const render::Context gl;
  const compute::Context cl;
};

/// Makes the plain OpenCL context on first use: that is slow, and most routes can use the same one.
class Candidate {
 public:
  Candidate(render::Context gl_context, compute::Device cl_device, compute::ContextOptions cl_options,
            Sync turns)
      : gl{std::move(gl_context)},
        device{std::move(cl_device)},
        options{std::move(cl_options)},
        sync{turns} {}

  const compute::Context& plain_context() {
    if (!context_) context_.emplace(device, options);
    return *context_;
  }

  const render::Context gl;
  const compute::Device device;
  const compute::ContextOptions options;
  const Sync sync;

 private:
  std::optional<compute::Context> context_;
};

std::shared_ptr<RouteDriver> open_external_memory(Candidate& candidate);
std::shared_ptr<RouteDriver> open_gl_sharing(Candidate& candidate);
std::shared_ptr<RouteDriver> open_mapped(Candidate& candidate);
std::shared_ptr<RouteDriver> open_copy(Candidate& candidate);

/// Ends the opening of a route with the reason that it cannot work.
[[noreturn]] inline void refuse(std::string_view subject, std::string_view reason) {
  throw Error{ErrorCode::route_unavailable, subject, reason};
}

}  // namespace baton::interop
