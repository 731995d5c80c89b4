#include "routes/external_handoff.hpp"
#include "routes/relay.hpp"

namespace baton::interop {
namespace {

struct SharedTimeline {
  SharedTimeline(const render::Context& context, const VulkanExporter& vulkan)
      : gl{context.state().gl},
        on_host{vulkan.timeline()},
        in_gl{render::create_name<&render::Gl::CreateSemaphoresNV, &render::Gl::DeleteSemaphoresEXT>(
            context, external_subject)} {
    constexpr GLint type = GL_SEMAPHORE_TYPE_TIMELINE_NV;
    gl.SemaphoreParameterivNV(in_gl.get(), GL_SEMAPHORE_TYPE_NV, &type);
    platform::import_semaphore(gl, in_gl.get(), on_host->export_handle());
    render::check(context, external_subject);
  }

  /// GL's name for it, set so that the next signal or wait is of `count`.
  GLuint at(GLuint64 count) const {
    gl.SemaphoreParameterui64vEXT(in_gl.get(), GL_TIMELINE_SEMAPHORE_VALUE_NV, &count);
    return in_gl.get();
  }

  const render::Gl& gl;
  std::unique_ptr<ExportableTimeline> on_host;
  render::Name in_gl;
};

// One for all of a route's batches.
struct RelayedTurns {
  RelayedTurns(const RouteDriver& route, const VulkanExporter& vulkan)
      : gl_done{route.gl, vulkan},
        cl_done{route.gl, vulkan},
        barriers{route.gl.state().gl},
        relay{route.cl, *gl_done.on_host, *cl_done.on_host} {}

  SharedTimeline gl_done;
  SharedTimeline cl_done;
  GlBarriers barriers;
  std::uint64_t gl_turns = 0;
  Relay relay;
};

class RelayedHandoff : public Handoff {
 public:
  RelayedHandoff(RelayedTurns& turns, Sync sync) : turns_{turns}, sync_{sync} {}

  void acquire(cl_command_queue queue, std::span<Link* const> links) override {
    turns_.barriers.signal(turns_.gl_done.at(++turns_.gl_turns), links);
    if (sync_ == Sync::wait) {
      turns_.relay.wait_for_gl(turns_.gl_turns);
    } else {
      turns_.relay.hold_back(queue, turns_.gl_turns);
    }
  }

  void release(cl_command_queue queue, std::span<Link* const> /*links*/) override {
    end_ = turns_.relay.report_end(queue);
  }

  void resume_gl(std::span<Link* const> links) override {
    turns_.barriers.wait(turns_.cl_done.at(end_), links);
  }

 private:
  RelayedTurns& turns_;
  Sync sync_;
  std::uint64_t end_ = 0;
};

}  // namespace

HandoffMaker relayed_handoffs(const RouteDriver& route, const VulkanExporter& vulkan, Sync sync) {
  if (route.gl.state().gl.NV_timeline_semaphore == 0)
    refuse(route.gl.info().renderer, "lacks GL_NV_timeline_semaphore");
  return [sync, turns = std::make_shared<RelayedTurns>(route, vulkan)] {
    return std::make_unique<RelayedHandoff>(*turns, sync);
  };
}

}  // namespace baton::interop
