#include <baton/compute/context.hpp>

#include "opencl.hpp"

namespace baton::compute {

struct Context::State {
  cl::Context handle;
  Device device;
};

Context::Context(const Device& device) {
  cl_int status = CL_SUCCESS;
  const cl::Context handle{cl::Device{device.native(), true}, nullptr, nullptr, nullptr, &status};
  check(status, device.info().name, "clCreateContext");
  state_ = std::make_shared<State>(State{handle, device});
}

Context Context::wrap(cl_context native) {
  const cl::Context handle{native, true};
  std::vector<cl::Device> members;
  check(handle.getInfo(CL_CONTEXT_DEVICES, &members), "context", "clGetContextInfo");
  return Context{std::make_shared<State>(State{handle, Device::wrap(members.front()())})};
}

const Device& Context::device() const {
  return state_->device;
}

cl_context Context::native() const {
  return state_->handle();
}

}  // namespace baton::compute
