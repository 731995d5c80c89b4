#include <dlfcn.h>
#include <sched.h>
#include <unistd.h>

#include "platform/platform.hpp"

namespace baton::interop::platform {

const HandleNames& handle_names() {
  static constexpr HandleNames names{
      VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT,
      VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT,
      {VK_KHR_EXTERNAL_MEMORY_FD_EXTENSION_NAME, VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME},
      CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR,
      CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR,
      {"cl_khr_external_memory_opaque_fd", "cl_khr_external_semaphore_opaque_fd"},
      "GL_EXT_memory_object_fd or GL_EXT_semaphore_fd"};
  return names;
}

ExportedHandle::~ExportedHandle() {
  if (value >= 0) close(static_cast<int>(value));
}

void ExportedHandle::imported() {
  value = -1;
}

PFN_vkGetInstanceProcAddr open_vulkan_loader() {
  void* loader = dlopen("libvulkan.so.1", RTLD_LAZY | RTLD_LOCAL);
  return reinterpret_cast<PFN_vkGetInstanceProcAddr>(loader ? dlsym(loader, "vkGetInstanceProcAddr")
                                                            : nullptr);
}

void* find_in_opencl_loader(const char* name) {
  return dlsym(RTLD_DEFAULT, name);
}

VkResult export_memory(PFN_vkGetDeviceProcAddr find, VkDevice device, VkDeviceMemory memory,
                       ExportedHandle& handle) {
  const VkMemoryGetFdInfoKHR info{VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, nullptr, memory,
                                  handle_names().vulkan_memory};
  int descriptor = -1;
  const VkResult result =
      reinterpret_cast<PFN_vkGetMemoryFdKHR>(find(device, "vkGetMemoryFdKHR"))(device, &info, &descriptor);
  handle.value = descriptor;
  return result;
}

VkResult export_semaphore(PFN_vkGetDeviceProcAddr find, VkDevice device, VkSemaphore semaphore,
                          ExportedHandle& handle) {
  const VkSemaphoreGetFdInfoKHR info{VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, nullptr, semaphore,
                                     handle_names().vulkan_semaphore};
  int descriptor = -1;
  const VkResult result = reinterpret_cast<PFN_vkGetSemaphoreFdKHR>(find(device, "vkGetSemaphoreFdKHR"))(
      device, &info, &descriptor);
  handle.value = descriptor;
  return result;
}

int usable_cores() {
  cpu_set_t cores{};
  // It fails where the machine has more than the set can hold.
  return sched_getaffinity(getpid(), sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : CPU_SETSIZE;
}

bool can_import(const render::Gl& gl) {
  return gl.EXT_memory_object_fd != 0 && gl.EXT_semaphore_fd != 0;
}

void import_memory(const render::Gl& gl, GLuint memory, std::uint64_t bytes, ExportedHandle handle) {
  gl.ImportMemoryFdEXT(memory, bytes, GL_HANDLE_TYPE_OPAQUE_FD_EXT, static_cast<GLint>(handle.value));
  handle.imported();
}

void import_semaphore(const render::Gl& gl, GLuint semaphore, ExportedHandle handle) {
  gl.ImportSemaphoreFdEXT(semaphore, GL_HANDLE_TYPE_OPAQUE_FD_EXT, static_cast<GLint>(handle.value));
  handle.imported();
}

}  // namespace baton::interop::platform
