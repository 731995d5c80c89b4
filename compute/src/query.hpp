#pragma once

#include <string>
#include <vector>

#include "opencl.hpp"

namespace baton::compute {

/// Calls a `clGet*Info` function. `keys` are its arguments up to the property's name. `T` is a plain value,
/// a string or a vector. A driver's refusal is left in `status`.
template <class T, class Getter, class... Keys>
T try_query(cl_int& status, Getter getter, Keys... keys) {
  T value{};
  // NOLINTBEGIN(bugprone-sizeof-expression): handles are pointers.
  if constexpr (requires { value.resize(0); }) {
    std::size_t bytes = 0;
    status = getter(keys..., 0, nullptr, &bytes);
    if (status != CL_SUCCESS || bytes == 0) return value;
    value.resize(bytes / sizeof(typename T::value_type));
    status = getter(keys..., bytes, value.data(), nullptr);
    if constexpr (std::is_same_v<T, std::string>) value.resize(std::min(value.find('\0'), value.size()));
  } else {
    status = getter(keys..., sizeof(T), &value, nullptr);
  }
  // NOLINTEND(bugprone-sizeof-expression)
  return status == CL_SUCCESS ? value : T{};
}

template <class T, class Getter, class... Keys>
T query(std::string_view subject, Getter getter, Keys... keys) {
  cl_int status = CL_SUCCESS;
  T value = try_query<T>(status, getter, keys...);
  check(status, subject, "a query");
  return value;
}

/// For what not every driver answers. Running short of resources is no such refusal: a zero in place of that
/// answer would be believed, and could reach the program cache.
template <class T, class Getter, class... Keys>
T query_or_zero(Getter getter, Keys... keys) {
  cl_int status = CL_SUCCESS;
  T value = try_query<T>(status, getter, keys...);
  if (status == CL_OUT_OF_RESOURCES || status == CL_OUT_OF_HOST_MEMORY)
    throw_driver_error(status, "OpenCL", "a query");
  return value;
}

/// The non-empty pieces of a list such as a driver's extensions.
std::vector<std::string> split(const std::string& list, char separator);

}  // namespace baton::compute
