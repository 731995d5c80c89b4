#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <baton/compute/context.hpp>
#include <baton/core/embedded.hpp>

namespace baton::compute {

/// The files of `kernels/`, which any program can `#include` by their path in that folder.
EmbeddedFiles kernel_library();

struct ProgramOptions {
  std::map<std::string, std::string> defines = {};
  std::string label = "program";
};

/// One entry point of a program. Launch it with `Queue::run`.
class Kernel {
 public:
  Kernel(Kernel&&) noexcept;
  Kernel& operator=(Kernel&&) noexcept;
  ~Kernel();

  const std::string& name() const;
  _cl_kernel* native() const;

  struct State;
  State& state() const { return *state_; }

 private:
  friend class Program;
  explicit Kernel(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// Compiled OpenCL C. Building throws `build_failed` with the compiler's log.
class Program {
 public:
  static Program from_source(const Context& context, std::string_view source,
                             const ProgramOptions& options = {});
  /// Builds a file of the kernel library, for example "interop/probe.cl".
  static Program from_library(const Context& context, std::string_view file, ProgramOptions options = {});

  Kernel kernel(const std::string& name) const;
  _cl_program* native() const;

 private:
  struct State;
  explicit Program(std::shared_ptr<const State> state) : state_{std::move(state)} {}
  std::shared_ptr<const State> state_;
};

}  // namespace baton::compute
