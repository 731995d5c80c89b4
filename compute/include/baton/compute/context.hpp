#pragma once

#include <memory>

#include <baton/compute/device.hpp>

namespace baton::compute {

/// An OpenCL context. Copies refer to the same one, and it lives until its last object is gone.
class Context {
 public:
  explicit Context(const Device& device = default_device());
  /// Adds a reference to a context that was made elsewhere.
  static Context wrap(_cl_context* native);

  const Device& device() const;

  _cl_context* native() const;
  bool operator==(const Context& other) const { return native() == other.native(); }

 private:
  struct State;
  explicit Context(std::shared_ptr<const State> state) : state_{std::move(state)} {}
  std::shared_ptr<const State> state_;
};

}  // namespace baton::compute
