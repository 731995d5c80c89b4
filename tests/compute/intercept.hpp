#pragma once

#include <functional>

#include "opencl.hpp"

namespace baton::test {

/// Until the end of the scope, sends this thread's calls of an OpenCL function to `handler(real,
/// arguments...)`. It shows what Baton asks of the driver, and stands in for drivers that are not here. The
/// function must be listed in intercept.cpp.
template <auto Function, class Type = decltype(Function)>
class Intercept;

template <auto Function, class Result, class... Parameters>
class Intercept<Function, Result (*)(Parameters...)> {
 public:
  using Real = Result (*)(Parameters...);

  explicit Intercept(std::function<Result(Real, Parameters...)> handler =
                         [](Real real, Parameters... arguments) { return real(arguments...); })
      : handler_{std::move(handler)} {
    active = this;
  }
  Intercept(const Intercept&) = delete;
  Intercept& operator=(const Intercept&) = delete;
  ~Intercept() { active = nullptr; }

  int calls() const { return calls_; }

  static Result call(void* real, Parameters... arguments) {
    if (!active) return reinterpret_cast<Real>(real)(arguments...);
    ++active->calls_;
    return active->handler_(reinterpret_cast<Real>(real), arguments...);
  }

 private:
  static inline thread_local const Intercept* active = nullptr;
  std::function<Result(Real, Parameters...)> handler_;
  mutable int calls_ = 0;
};

/// Makes every device answer the query `name` with `bytes`.
Intercept<clGetDeviceInfo> device_says(cl_device_info name, std::string bytes);

}  // namespace baton::test
