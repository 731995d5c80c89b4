#pragma once

#include <cstring>
#include <mutex>

#include "layers/layers.hpp"
#include "opencl.hpp"

// After the header that sets the versions.
#include <CL/cl_layer.h>

// What the layers have in common. Each has its own copy of all of it.
namespace baton::layers {

/// The next layer, or the driver. Null until the loader has taken this one.
extern const cl_icd_dispatch* next;

/// Each layer defines this, to put its own functions into a copy of `next`.
void install(cl_icd_dispatch& table);

/// Answers a `clGet*Info` call.
cl_int answer(const void* value, std::size_t size, std::size_t room, void* to, std::size_t* size_out);

/// Makes every device list `name`, and has `find` give the functions that come with it.
void add_extension(cl_icd_dispatch& table, const char* name, void* (*find)(std::string_view function));

inline cl_mem refuse(cl_int code, cl_int* status) {
  if (status) *status = code;
  return nullptr;
}

}  // namespace baton::layers
