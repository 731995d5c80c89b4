#include <fmt/core.h>

#include <baton/core/spelling.hpp>

#include "handles.hpp"
#include "kernel_state.hpp"

namespace baton::compute {
namespace {

KernelLimits read_limits(cl_kernel kernel, const Device& device) {
  using Triple = std::array<std::size_t, 3>;
  const auto get = [&]<class T>(T /*type*/, cl_kernel_work_group_info name) {
    return query_or_zero<T>(clGetKernelWorkGroupInfo, kernel, device.native(), name);
  };
  const Triple max_range = get(Triple{}, CL_KERNEL_GLOBAL_WORK_SIZE);
  return {get(std::size_t{}, CL_KERNEL_WORK_GROUP_SIZE),
          get(std::size_t{}, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE),
          get(Triple{}, CL_KERNEL_COMPILE_WORK_GROUP_SIZE),
          get(cl_ulong{}, CL_KERNEL_LOCAL_MEM_SIZE),
          get(cl_ulong{}, CL_KERNEL_PRIVATE_MEM_SIZE),
          max_range[0] != 0 ? std::optional{max_range} : std::nullopt};
}

}  // namespace

Kernel Program::kernel(const std::string& name) const {
  if (kind() != ProgramKind::executable)
    throw Error{ErrorCode::invalid_argument, state_->label, "has no kernels until it is linked"};
  const auto signature = std::ranges::find(state_->kernels, name, &KernelSignature::name);
  if (signature == state_->kernels.end()) {
    std::vector<std::string_view> known;
    for (const KernelSignature& other : state_->kernels) known.emplace_back(other.name);
    throw Error{ErrorCode::invalid_argument, state_->label, fmt::format("has no kernel named '{}'", name),
                known.empty() ? "" : fmt::format("did you mean '{}'?", nearest_name(name, known))};
  }
  const cl::Kernel handle = create_kernel(native(), name);
  std::vector<std::pair<Device, KernelLimits>> limits;
  for (const Device& device : state_->target.devices)
    limits.emplace_back(device, read_limits(handle(), device));
  return Kernel{std::make_unique<Kernel::State>(handle, context(), *signature, std::move(limits))};
}

Kernel::Kernel(std::unique_ptr<State> state) : state_{std::move(state)} {}
Kernel::Kernel(Kernel&&) noexcept = default;
Kernel& Kernel::operator=(Kernel&&) noexcept = default;
Kernel::~Kernel() = default;

const std::string& Kernel::name() const {
  return state_->signature.name;
}

const std::string& Kernel::attributes() const {
  return state_->signature.attributes;
}

std::span<const ParameterInfo> Kernel::parameters() const {
  return state_->signature.parameters;
}

const KernelLimits& Kernel::limits() const {
  return state_->limits.front().second;
}

const KernelLimits& Kernel::limits(const Device& device) const {
  for (const auto& [built_for, limits] : state_->limits)
    if (built_for == device) return limits;
  throw Error{ErrorCode::wrong_context, name(), "was not built for " + device.info().name};
}

const Context& Kernel::context() const {
  return state_->context;
}

cl_kernel Kernel::native() const {
  return state_->handle();
}

}  // namespace baton::compute
