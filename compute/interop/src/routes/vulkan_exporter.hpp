#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <utility>

#include <baton/render/storage.hpp>

namespace baton::interop {

/// A file descriptor for one import, closed unless the importer takes it.
class ExportedHandle {
 public:
  explicit ExportedHandle(int descriptor) : descriptor_{descriptor} {}
  ExportedHandle(ExportedHandle&& other) noexcept : descriptor_{other.hand_over()} {}
  ExportedHandle& operator=(ExportedHandle&&) = delete;
  ~ExportedHandle();

  int get() const { return descriptor_; }
  int hand_over() { return std::exchange(descriptor_, -1); }

 private:
  int descriptor_;
};

/// Device memory or a binary semaphore that other APIs can import.
class Exportable {
 public:
  virtual ~Exportable() = default;
  /// Each import needs a handle of its own.
  virtual ExportedHandle export_handle() const = 0;

  /// Of the whole allocation, which may be more than was asked for.
  std::uint64_t size_bytes = 0;
};

/// Vulkan, used only to allocate. Its loader is opened at run time, so Baton runs where there is none.
class VulkanExporter {
 public:
  /// Throws `route_unavailable` unless Vulkan can export from the card with this UUID.
  explicit VulkanExporter(const std::array<std::uint8_t, 16>& device_uuid);

  std::unique_ptr<Exportable> buffer_memory(std::size_t bytes) const;
  /// For an optimally tiled image, in a format for which `image_format` has an answer.
  std::unique_ptr<Exportable> image_memory(glm::uvec2 size, render::Format format) const;
  std::unique_ptr<Exportable> semaphore() const;

  struct Device;

 private:
  std::shared_ptr<const Device> device_;
};

}  // namespace baton::interop
