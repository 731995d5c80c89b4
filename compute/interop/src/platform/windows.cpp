#include <bit>

#include "platform/platform.hpp"

// In this order: Vulkan's header takes its types from the one before.
// clang-format off
#include <windows.h>
#include <vulkan/vulkan_win32.h>
// clang-format on

namespace baton::interop::platform {
namespace {

template <class Function>
Function find_in(HMODULE library, const char* name) {
  return reinterpret_cast<Function>(
      reinterpret_cast<void*>(library ? GetProcAddress(library, name) : nullptr));
}

}  // namespace

const HandleNames& handle_names() {
  static constexpr HandleNames names{
      VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_WIN32_BIT,
      VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_WIN32_BIT,
      {VK_KHR_EXTERNAL_MEMORY_WIN32_EXTENSION_NAME, VK_KHR_EXTERNAL_SEMAPHORE_WIN32_EXTENSION_NAME},
      CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_WIN32_KHR,
      CL_SEMAPHORE_HANDLE_OPAQUE_WIN32_KHR,
      {"cl_khr_external_memory_win32", "cl_khr_external_semaphore_win32"},
      "GL_EXT_memory_object_win32 or GL_EXT_semaphore_win32"};
  return names;
}

ExportedHandle::~ExportedHandle() {
  if (value != -1) CloseHandle(reinterpret_cast<HANDLE>(value));
}

void ExportedHandle::imported() {}

PFN_vkGetInstanceProcAddr open_vulkan_loader() {
  return find_in<PFN_vkGetInstanceProcAddr>(
      LoadLibraryExW(L"vulkan-1.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS), "vkGetInstanceProcAddr");
}

void* find_in_opencl_loader(const char* name) {
  return find_in<void*>(GetModuleHandleW(L"OpenCL.dll"), name);
}

VkResult export_memory(PFN_vkGetDeviceProcAddr find, VkDevice device, VkDeviceMemory memory,
                       ExportedHandle& handle) {
  const VkMemoryGetWin32HandleInfoKHR info{VK_STRUCTURE_TYPE_MEMORY_GET_WIN32_HANDLE_INFO_KHR, nullptr,
                                           memory, handle_names().vulkan_memory};
  HANDLE exported = INVALID_HANDLE_VALUE;
  const VkResult result = reinterpret_cast<PFN_vkGetMemoryWin32HandleKHR>(
      find(device, "vkGetMemoryWin32HandleKHR"))(device, &info, &exported);
  handle.value = reinterpret_cast<std::intptr_t>(exported);
  return result;
}

VkResult export_semaphore(PFN_vkGetDeviceProcAddr find, VkDevice device, VkSemaphore semaphore,
                          ExportedHandle& handle) {
  const VkSemaphoreGetWin32HandleInfoKHR info{VK_STRUCTURE_TYPE_SEMAPHORE_GET_WIN32_HANDLE_INFO_KHR, nullptr,
                                              semaphore, handle_names().vulkan_semaphore};
  HANDLE exported = INVALID_HANDLE_VALUE;
  const VkResult result = reinterpret_cast<PFN_vkGetSemaphoreWin32HandleKHR>(
      find(device, "vkGetSemaphoreWin32HandleKHR"))(device, &info, &exported);
  handle.value = reinterpret_cast<std::intptr_t>(exported);
  return result;
}

int usable_cores() {
  DWORD_PTR of_process = 0;
  DWORD_PTR of_system = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &of_process, &of_system);
  // The mask is empty where the process spans several groups of 64.
  return of_process == 0 ? 64 : std::popcount(of_process);
}

bool can_import(const render::Gl& gl) {
  return gl.EXT_memory_object_win32 != 0 && gl.EXT_semaphore_win32 != 0;
}

void import_memory(const render::Gl& gl, GLuint memory, std::uint64_t bytes, ExportedHandle handle) {
  gl.ImportMemoryWin32HandleEXT(memory, bytes, GL_HANDLE_TYPE_OPAQUE_WIN32_EXT,
                                reinterpret_cast<HANDLE>(handle.value));
}

void import_semaphore(const render::Gl& gl, GLuint semaphore, ExportedHandle handle) {
  gl.ImportSemaphoreWin32HandleEXT(semaphore, GL_HANDLE_TYPE_OPAQUE_WIN32_EXT,
                                   reinterpret_cast<HANDLE>(handle.value));
}

}  // namespace baton::interop::platform
