#include <algorithm>

#include <baton/compute/context.hpp>
#include <baton/core/error.hpp>

#include "handles.hpp"
#include "query.hpp"

namespace baton::compute {

struct Context::State {
  ContextOptions options;  // First, so that the callback outlives the handle.
  std::vector<Device> devices;
  cl::Context handle;
};

namespace {

void CL_CALLBACK forward_printf(const char* text, std::size_t length, std::size_t /*complete*/,
                                void* options) noexcept {
  static_cast<const ContextOptions*>(options)->on_printf({text, length});
}

}  // namespace

Context::Context(std::shared_ptr<const State> state) : state_{std::move(state)}, native_{state_->handle()} {}

Context::Context(const Device& device, ContextOptions options)
    : Context{spanning({device}, std::move(options))} {}

Context Context::spanning(std::vector<Device> devices, ContextOptions options) {
  if (devices.empty()) throw Error{ErrorCode::invalid_argument, "context", "needs at least one device"};
  for (const Device& device : devices) {
    if (device.platform() != devices.front().platform())
      throw Error{ErrorCode::invalid_argument, device.info().name, "is of another platform than the first",
                  "give each platform a context of its own"};
    if (std::ranges::count(devices, device) > 1)
      throw Error{ErrorCode::invalid_argument, device.info().name, "is listed twice"};
    if (options.on_printf) device.require_extension("cl_arm_printf");
  }
  std::vector<cl_context_properties> properties{
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(devices.front().native_platform())};
  if (options.on_printf)
    properties.insert(properties.end(),
                      {CL_PRINTF_CALLBACK_ARM, reinterpret_cast<cl_context_properties>(&forward_printf),
                       CL_PRINTF_BUFFERSIZE_ARM, 1 << 20});
  properties.push_back(0);

  const auto state = std::make_shared<State>(State{std::move(options), std::move(devices), {}});
  const std::vector<cl_device_id> ids = native_handles(state->devices);
  // The user data reaches the printf callback, but is illegal without an error callback.
  const auto ignore_error = [](const char*, const void*, std::size_t, void*) {};
  const bool prints = static_cast<bool>(state->options.on_printf);
  cl_int status = CL_SUCCESS;
  state->handle = cl::Context{clCreateContext(properties.data(), count_of(ids), ids.data(),
                                              prints ? +ignore_error : nullptr,
                                              prints ? &state->options : nullptr, &status)};
  check(status, state->devices.front().info().name, "clCreateContext");
  return Context{state};
}

Context Context::wrap(cl_context native, ContextOptions options) {
  require_handle(native, "context");
  if (options.on_printf)
    throw Error{ErrorCode::invalid_argument, "context", "a printf callback cannot be added after creation"};
  std::vector<Device> members;
  std::ranges::transform(
      query<std::vector<cl_device_id>>("context", clGetContextInfo, native, CL_CONTEXT_DEVICES),
      std::back_inserter(members), Device::wrap);
  return Context{
      std::make_shared<State>(State{std::move(options), std::move(members), cl::Context{native, true}})};
}

const Device& Context::device() const {
  return state_->devices.front();
}

std::span<const Device> Context::devices() const {
  return state_->devices;
}

const ContextOptions& Context::options() const {
  return state_->options;
}

}  // namespace baton::compute
