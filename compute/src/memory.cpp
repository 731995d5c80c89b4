#include <fmt/core.h>

#include <baton/core/error.hpp>

#include "memory_state.hpp"

namespace baton::compute {
namespace {

cl::Buffer allocate(const Context& context, std::size_t count, std::size_t element_size, Access access,
                    std::string_view label) {
  if (count == 0) throw Error{ErrorCode::invalid_argument, label, "a buffer needs at least one element"};
  const std::uint64_t limit = context.device().info().max_allocation_bytes;
  if (count > limit / element_size)
    throw Error{
        ErrorCode::out_of_memory, label,
        fmt::format("{} elements of {} bytes are past the device's limit of {} bytes for one allocation",
                    count, element_size, limit)};
  cl_int status = CL_SUCCESS;
  cl::Buffer buffer{
      clCreateBuffer(context.native(), memory_flags(access), count * element_size, nullptr, &status)};
  check(status, label, "clCreateBuffer");
  return buffer;
}

}  // namespace

cl_mem Memory::State::usable_in(const Context& user) const {
  if (user != context) throw Error{ErrorCode::wrong_context, label, "belongs to another OpenCL context"};
  if (!acquired)
    throw Error{ErrorCode::not_acquired, label, "is owned by OpenGL",
                "use it inside the scope that acquires it"};
  return handle();
}

Memory::Memory(const Context& context, cl_mem native, Access access, std::string label)
    : state_{std::make_shared<State>(State{cl::Memory{native, true}, context, std::move(label), access})} {
  check(state_->handle.getInfo(CL_MEM_SIZE, &state_->size_bytes), state_->label, "clGetMemObjectInfo");
}

Memory::Memory(const Context& context, std::size_t count, std::size_t element_size, Access access,
               std::string label)
    : Memory{context, allocate(context, count, element_size, access, label)(), access, label} {}

Memory::Memory(const Memory& viewed, std::size_t element_size) : state_{viewed.state_} {
  if (const std::size_t rest = size_bytes() % element_size; rest != 0)
    throw Error{
        ErrorCode::invalid_argument, label(),
        fmt::format("viewing {} bytes as elements of {} leaves {} over", size_bytes(), element_size, rest)};
}

const Context& Memory::context() const {
  return state_->context;
}

const std::string& Memory::label() const {
  return state_->label;
}

Access Memory::access() const {
  return state_->access;
}

std::size_t Memory::size_bytes() const {
  return state_->size_bytes;
}

void Memory::set_acquired(bool acquired) {
  state_->acquired = acquired;
}

cl_mem Memory::native() const {
  return state_->handle();
}

}  // namespace baton::compute
