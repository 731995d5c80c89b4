#include "intercept.hpp"

#include <cstring>

#include <dlfcn.h>

namespace baton::test {

Intercept<clGetDeviceInfo> device_says(cl_device_info name, std::string bytes) {
  return Intercept<clGetDeviceInfo>{[name, bytes = std::move(bytes)](auto real, cl_device_id device,
                                                                     cl_device_info asked, std::size_t room,
                                                                     void* value, std::size_t* size) {
    if (asked != name) return real(device, asked, room, value, size);
    if (value) std::memcpy(value, bytes.data(), std::min(room, bytes.size()));
    if (size) *size = bytes.size();
    return CL_SUCCESS;
  }};
}

}  // namespace baton::test

// A definition in the program comes before the loader's, which is the next one.
#define BATON_INTERCEPT(Result, name, parameters, ...)            \
  Result name parameters {                                        \
    static void* const real = dlsym(RTLD_NEXT, #name);            \
    return baton::test::Intercept<name>::call(real, __VA_ARGS__); \
  }
#define BATON_EVENTS cl_uint count, const cl_event *after, cl_event *done
#define BATON_ANSWER size_t room, void *value, size_t *size

// clang-format off
BATON_INTERCEPT(cl_int, clGetDeviceInfo, (cl_device_id a, cl_device_info b, BATON_ANSWER), a, b, room, value, size)
BATON_INTERCEPT(cl_int, clGetKernelArgInfo, (cl_kernel a, cl_uint b, cl_kernel_arg_info c, BATON_ANSWER),
                a, b, c, room, value, size)
BATON_INTERCEPT(cl_int, clGetKernelWorkGroupInfo,
                (cl_kernel a, cl_device_id b, cl_kernel_work_group_info c, BATON_ANSWER), a, b, c, room, value, size)
BATON_INTERCEPT(cl_int, clGetSupportedImageFormats,
                (cl_context a, cl_mem_flags b, cl_mem_object_type c, cl_uint d, cl_image_format* e, cl_uint* f),
                a, b, c, d, e, f)
BATON_INTERCEPT(cl_int, clGetProgramBuildInfo, (cl_program a, cl_device_id b, cl_program_build_info c, BATON_ANSWER),
                a, b, c, room, value, size)
BATON_INTERCEPT(cl_int, clCreateSubDevices,
                (cl_device_id a, const cl_device_partition_property* b, cl_uint c, cl_device_id* d, cl_uint* e),
                a, b, c, d, e)
BATON_INTERCEPT(cl_context, clCreateContext,
                (const cl_context_properties* a, cl_uint b, const cl_device_id* c,
                 void (*d)(const char*, const void*, size_t, void*), void* e, cl_int* f),
                a, b, c, d, e, f)
BATON_INTERCEPT(cl_program, clCreateProgramWithSource,
                (cl_context a, cl_uint b, const char** c, const size_t* d, cl_int* e), a, b, c, d, e)
BATON_INTERCEPT(cl_program, clCreateProgramWithBuiltInKernels,
                (cl_context a, cl_uint b, const cl_device_id* c, const char* d, cl_int* e), a, b, c, d, e)
BATON_INTERCEPT(cl_kernel, clCreateKernel, (cl_program a, const char* b, cl_int* c), a, b, c)
BATON_INTERCEPT(cl_event, clCreateUserEvent, (cl_context a, cl_int* b), a, b)
BATON_INTERCEPT(cl_int, clFlush, (cl_command_queue a), a)
BATON_INTERCEPT(cl_mem, clCreateBuffer, (cl_context a, cl_mem_flags b, size_t c, void* d, cl_int* e), a, b, c, d, e)
BATON_INTERCEPT(cl_int, clEnqueueCopyBuffer,
                (cl_command_queue a, cl_mem b, cl_mem c, size_t d, size_t e, size_t f, BATON_EVENTS),
                a, b, c, d, e, f, count, after, done)
BATON_INTERCEPT(cl_int, clEnqueueFillBuffer,
                (cl_command_queue a, cl_mem b, const void* c, size_t d, size_t e, size_t f, BATON_EVENTS),
                a, b, c, d, e, f, count, after, done)
BATON_INTERCEPT(cl_int, clEnqueueNDRangeKernel,
                (cl_command_queue a, cl_kernel b, cl_uint c, const size_t* d, const size_t* e, const size_t* f,
                 BATON_EVENTS),
                a, b, c, d, e, f, count, after, done)
// clang-format on
