#pragma once

#include "platform/platform.hpp"
#include "route_driver.hpp"

namespace baton::interop {

// Headers disagree on the names of these, and older ones lack the second.
inline constexpr cl_mem_properties memory_device_list = 0x2051;
inline constexpr cl_semaphore_properties_khr semaphore_device_list = 0x2053;

/// The OpenCL functions of this route. They are looked up, not linked, so that Baton still starts with a
/// loader from before OpenCL 3.0.
struct ExternalFunctions {
  explicit ExternalFunctions(const compute::Device& device) : owner{device.native_platform()} {}

  template <class Function>
  Function find(const char* name) const {
    void* address = clGetExtensionFunctionAddressForPlatform(owner, name);
    if (!address) address = platform::find_in_opencl_loader(name);
    if (!address) refuse("OpenCL", std::string{"lacks "} + name);
    return reinterpret_cast<Function>(address);
  }
#define BATON_FIND(name) \
  find<decltype(&name)>(#name)  // NOLINT(bugprone-macro-parentheses): a function's name

  cl_platform_id owner;
  decltype(&clCreateBufferWithProperties) import_buffer = BATON_FIND(clCreateBufferWithProperties);
  decltype(&clCreateImageWithProperties) import_image = BATON_FIND(clCreateImageWithProperties);
  decltype(&clCreateSemaphoreWithPropertiesKHR) import_semaphore =
      BATON_FIND(clCreateSemaphoreWithPropertiesKHR);
  decltype(&clReleaseSemaphoreKHR) release_semaphore = BATON_FIND(clReleaseSemaphoreKHR);
  decltype(&clEnqueueWaitSemaphoresKHR) wait = BATON_FIND(clEnqueueWaitSemaphoresKHR);
  decltype(&clEnqueueSignalSemaphoresKHR) signal = BATON_FIND(clEnqueueSignalSemaphoresKHR);
  decltype(&clEnqueueAcquireExternalMemObjectsKHR) acquire =
      BATON_FIND(clEnqueueAcquireExternalMemObjectsKHR);
  decltype(&clEnqueueReleaseExternalMemObjectsKHR) release =
      BATON_FIND(clEnqueueReleaseExternalMemObjectsKHR);
#undef BATON_FIND
};

}  // namespace baton::interop
