#pragma once

#include <algorithm>

#include <baton/compute/context.hpp>
#include <baton/core/error.hpp>

#include "query.hpp"

// Between Baton's objects and the driver's handles.
namespace baton::compute {

template <class Objects>
auto native_handles(const Objects& objects) {
  std::vector<decltype(objects.front().native())> handles;
  handles.reserve(objects.size());
  for (const auto& object : objects) handles.push_back(object.native());
  return handles;
}

template <class List>
cl_uint count_of(const List& list) {
  return static_cast<cl_uint>(list.size());
}

inline void require_handle(const void* native, std::string_view label) {
  if (!native) throw Error{ErrorCode::invalid_argument, label, "the native handle is null"};
}

[[noreturn]] inline void throw_wrong_context(std::string_view label) {
  throw Error{ErrorCode::wrong_context, label, "belongs to another OpenCL context"};
}

/// `name` is the query for the handle's context. A driver that does not answer is given the benefit of doubt.
template <class Getter, class Handle>
void require_handle_of(const Context& context, Getter getter, Handle native, cl_uint name,
                       std::string_view label) {
  require_handle(native, label);
  auto* const owner = query_or_zero<cl_context>(getter, native, name);
  if (owner && owner != context.native()) throw_wrong_context(label);
}

inline void log_to(const Context& context, LogLevel level, std::string_view message) {
  if (context.options().log) context.options().log(level, message);
}

inline void require_member(const Context& context, const Device& device) {
  if (std::ranges::count(context.devices(), device) == 0)
    throw Error{ErrorCode::wrong_context, device.info().name, "is not a device of this context"};
}

}  // namespace baton::compute
