#pragma once

#include <cstdint>
#include <utility>

#include "opencl.hpp"
#include "opengl.hpp"

#define VK_NO_PROTOTYPES
#include <vulkan/vulkan_core.h>

// What `external-memory` needs from the operating system. One source file for each defines all of it.
namespace baton::interop::platform {

/// How each API names the system's kind of handle.
struct HandleNames {
  VkExternalMemoryHandleTypeFlagBits vulkan_memory;
  VkExternalSemaphoreHandleTypeFlagBits vulkan_semaphore;
  std::array<const char*, 2> vulkan_extensions;
  cl_mem_properties opencl_memory;
  cl_semaphore_properties_khr opencl_semaphore;
  std::array<std::string_view, 2> opencl_extensions;
  std::string_view opengl_extensions;
};
const HandleNames& handle_names();

/// A file descriptor or a Win32 handle, for one import.
class ExportedHandle {
 public:
  ExportedHandle() = default;
  ExportedHandle(ExportedHandle&& other) noexcept : value{std::exchange(other.value, -1)} {}
  ExportedHandle& operator=(ExportedHandle&&) = delete;
  ~ExportedHandle();

  /// Says that the import succeeded. A descriptor then belongs to the importer; a Win32 handle stays ours.
  void imported();

  std::intptr_t value = -1;
};

/// Null if the loader is not installed. It is never closed: drivers leave threads and exit handlers behind.
PFN_vkGetInstanceProcAddr open_vulkan_loader();
/// A function that the OpenCL loader exports, or null.
void* find_in_opencl_loader(const char* name);

VkResult export_memory(PFN_vkGetDeviceProcAddr find, VkDevice device, VkDeviceMemory memory,
                       ExportedHandle& handle);
VkResult export_semaphore(PFN_vkGetDeviceProcAddr find, VkDevice device, VkSemaphore semaphore,
                          ExportedHandle& handle);

/// How many cores the process may run on, which can be fewer than the machine has.
int usable_cores();

bool can_import(const render::Gl& gl);
void import_memory(const render::Gl& gl, GLuint memory, std::uint64_t bytes, ExportedHandle handle);
void import_semaphore(const render::Gl& gl, GLuint semaphore, ExportedHandle handle);

}  // namespace baton::interop::platform
