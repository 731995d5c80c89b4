#pragma once

#include <functional>

#include "routes/external_functions.hpp"
#include "routes/vulkan_exporter.hpp"

// The two ways in which `external-memory` passes the turn, and what they share.
namespace baton::interop {

inline constexpr std::string_view external_subject = "external-memory";

struct ExternalLink : Link {
  GLuint name = 0;
  bool is_texture = false;
};

/// A batch's objects, as GL's semaphores take them.
class GlBarriers {
 public:
  explicit GlBarriers(const render::Gl& gl) : gl_{gl} {}

  void signal(GLuint semaphore, std::span<Link* const> links) {
    list(links);
    gl_.SignalSemaphoreEXT(semaphore, count(buffers_), buffers_.data(), count(textures_), textures_.data(),
                           layouts_.data());
    gl_.Flush();
  }

  void wait(GLuint semaphore, std::span<Link* const> links) {
    list(links);
    gl_.WaitSemaphoreEXT(semaphore, count(buffers_), buffers_.data(), count(textures_), textures_.data(),
                         layouts_.data());
  }

 private:
  static GLuint count(const std::vector<GLuint>& names) { return static_cast<GLuint>(names.size()); }

  void list(std::span<Link* const> links) {
    buffers_.clear();
    textures_.clear();
    for (const Link* link : links) {
      const auto& ours = static_cast<const ExternalLink&>(*link);
      (ours.is_texture ? textures_ : buffers_).push_back(ours.name);
    }
    layouts_.assign(textures_.size(), GL_LAYOUT_GENERAL_EXT);
  }

  const render::Gl& gl_;
  std::vector<GLuint> buffers_;
  std::vector<GLuint> textures_;
  std::vector<GLenum> layouts_;
};

/// What was given to make one must outlive it and its handoffs.
using HandoffMaker = std::function<std::unique_ptr<Handoff>()>;

/// As the standard has it: OpenCL waits for and signals GL's semaphores, and acquires and releases the
/// objects.
HandoffMaker semaphore_handoffs(const RouteDriver& route, const ExternalFunctions& functions,
                                const VulkanExporter& vulkan);
/// Through a `Relay`, with none of those four calls; for `Sync::wait`, only on the way back. It needs an
/// OpenCL driver that can use imported memory without an acquire.
HandoffMaker relayed_handoffs(const RouteDriver& route, const VulkanExporter& vulkan, Sync sync);

}  // namespace baton::interop
