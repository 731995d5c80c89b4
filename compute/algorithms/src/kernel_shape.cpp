#include <cstdlib>

#include <fmt/core.h>

#include <baton/compute/algorithms/kernel_shape.hpp>
#include <baton/core/error.hpp>

namespace baton::compute {

KernelShape kernel_shape(const Device& device) {
  constexpr const char* variable = "BATON_KERNEL_SHAPE";
  const char* value = std::getenv(variable);
  const std::string_view forced = value ? value : "";
  if (forced == "cpu") return KernelShape::cpu;
  if (forced == "gpu") return KernelShape::gpu;
  if (!forced.empty())
    throw Error{ErrorCode::invalid_argument, variable, fmt::format("'{}' is not a shape", forced),
                "use cpu or gpu"};
  return device.info().kind == DeviceKind::cpu ? KernelShape::cpu : KernelShape::gpu;
}

}  // namespace baton::compute
