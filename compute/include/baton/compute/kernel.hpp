#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>

#include <baton/compute/context.hpp>
#include <baton/compute/value_type.hpp>
#include <baton/core/access.hpp>

namespace baton::compute {

/// What a kernel's parameter takes. It is `unknown` where the driver does not say.
enum class ParameterKind : std::uint8_t {
  unknown,  ///< The driver does not say, so only the number of arguments is checked.
  value,
  global_pointer,
  constant_pointer,
  local_pointer,
  image,
  sampler,
};

/// One parameter of a kernel, as its source declares it.
struct ParameterInfo {
  std::string name;
  std::string type_name;  ///< As the driver spells it, for example "float4*".
  ParameterKind kind = ParameterKind::unknown;
  ValueType type = {};                 ///< Of the value, or of what the pointer points to.
  Access access = Access::read_write;  ///< `read_only` for a pointer to const.
  bool is_restrict = false;
  bool is_volatile = false;
  bool operator==(const ParameterInfo&) const = default;
};

/// What one device allows a kernel.
struct KernelLimits {
  std::size_t max_group_size = 0;
  std::size_t preferred_group_multiple = 0;
  std::array<std::size_t, 3> required_group{};  ///< From `reqd_work_group_size`, or zeros.
  std::uint64_t local_memory_bytes = 0;         ///< Without its `local` arguments.
  std::uint64_t private_memory_bytes = 0;
  /// Only built-in kernels and custom devices have one.
  std::optional<std::array<std::size_t, 3>> max_range;
};

/// One entry point of a program. Launch it with `Queue::run`.
class Kernel {
 public:
  Kernel(Kernel&&) noexcept;
  Kernel& operator=(Kernel&&) noexcept;
  ~Kernel();

  const std::string& name() const;
  /// The contents of its `__attribute__`s, as the driver spells them.
  const std::string& attributes() const;
  std::span<const ParameterInfo> parameters() const;
  /// On the first device that the program was built for.
  const KernelLimits& limits() const;
  const KernelLimits& limits(const Device& device) const;

  const Context& context() const;
  _cl_kernel* native() const;

  struct State;
  State& state() const { return *state_; }

 private:
  friend class Program;
  explicit Kernel(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace baton::compute
