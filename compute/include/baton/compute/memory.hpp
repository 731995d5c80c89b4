#pragma once

#include <memory>
#include <string>

#include <baton/compute/context.hpp>
#include <baton/core/access.hpp>

namespace baton::compute {

/// What buffers and images have in common. Move-only; the storage lives until its last view is gone.
class Memory {
 public:
  Memory(Memory&&) noexcept = default;
  Memory& operator=(Memory&&) noexcept = default;

  const Context& context() const;
  const std::string& label() const;
  Access access() const;
  std::size_t size_bytes() const;

  /// Says whether OpenCL owns the object at the moment. While it does not, any command on the object or on
  /// a view of it throws `not_acquired`. Interop calls this at acquire and release.
  void set_acquired(bool acquired);

  _cl_mem* native() const;

  struct State;
  const State& state() const { return *state_; }

 protected:
  Memory(const Context& context, _cl_mem* native, Access access, std::string label);
  Memory(const Context& context, std::size_t count, std::size_t element_size, Access access,
         std::string label);
  Memory(const Memory& viewed, std::size_t element_size);
  ~Memory() = default;

 private:
  std::shared_ptr<State> state_;
};

}  // namespace baton::compute
