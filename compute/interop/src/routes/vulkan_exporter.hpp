#pragma once

#include <memory>

#include "platform/platform.hpp"
#include "routes/timeline.hpp"

namespace baton::interop {

using platform::ExportedHandle;

/// Device memory or a semaphore that other APIs can import.
class Exportable {
 public:
  virtual ~Exportable() = default;
  /// Each import needs a handle of its own.
  virtual ExportedHandle export_handle() const = 0;

  /// Of the whole allocation, which may be more than was asked for.
  std::uint64_t size_bytes = 0;
};

class ExportableTimeline : public Exportable, public Timeline {};

/// Vulkan, which is given no commands. Its loader is opened at run time, so Baton runs where there is none.
class VulkanExporter {
 public:
  /// Throws `route_unavailable` unless Vulkan can export from the card with this UUID.
  explicit VulkanExporter(const std::array<std::uint8_t, 16>& device_uuid);

  std::unique_ptr<Exportable> buffer_memory(std::size_t bytes) const;
  /// For an optimally tiled image, in a plain format.
  std::unique_ptr<Exportable> image_memory(glm::uvec2 size, render::Format format) const;
  std::unique_ptr<Exportable> semaphore() const;
  std::unique_ptr<ExportableTimeline> timeline() const;

  struct Device;

 private:
  std::shared_ptr<const Device> device_;
};

}  // namespace baton::interop
