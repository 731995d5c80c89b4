#include <fmt/core.h>

#include "memory_state.hpp"

namespace baton::compute {

void Memory::State::refuse(const Context& user) const {
  if (user != context) throw_wrong_context(label);
  if (loan->is_acquired)
    throw Error{ErrorCode::not_acquired, label, "was acquired on another queue",
                "use that queue, or order the two with acquire_async and release_async"};
  throw Error{ErrorCode::not_acquired, label, "is owned by OpenGL",
              "use it inside the scope that acquires it"};
}

void Memory::State::require(Use use) const {
  if (const char* reason = forbidden.at(static_cast<std::size_t>(use)))
    throw Error{ErrorCode::access_denied, label, reason};
}

void Memory::State::require_host_access(Access wanted) const {
  if (reads(wanted)) require(Use::read);
  if (writes(wanted)) require(Use::write);
  if (host_access == HostAccess::read_write) return;
  if (reads(wanted) && host_access != HostAccess::read_only)
    throw Error{ErrorCode::access_denied, label, "its host_access forbids reading by the host"};
  if (writes(wanted) && host_access != HostAccess::write_only)
    throw Error{ErrorCode::access_denied, label, "its host_access forbids writing by the host"};
}

Memory::State state_within(const Memory& buffer, cl_mem adopted) {
  Memory::State state = buffer.state();
  state.handle = cl::Memory{adopted, false};
  state.size_bytes = buffer.size_bytes();
  state.root_offset += buffer.native_offset().value;
  if (!state.root) state.root = buffer.shared_state();
  return state;
}

cl_mem_flags creation_flags(Access access, HostAccess host_access, const detail::HostData* host) {
  constexpr std::array<cl_mem_flags, 4> host_flags{0, CL_MEM_HOST_READ_ONLY, CL_MEM_HOST_WRITE_ONLY,
                                                   CL_MEM_HOST_NO_ACCESS};
  const cl_mem_flags flags = memory_flags(access) | host_flags.at(static_cast<std::size_t>(host_access));
  if (!host) return flags;
  return flags | (host->in_place ? CL_MEM_USE_HOST_PTR : CL_MEM_COPY_HOST_PTR);
}

void* host_pointer(const detail::HostData* host) {
  return host ? const_cast<std::byte*>(host->bytes.data()) : nullptr;
}

void require_allocatable(const Context& context, std::size_t count, std::size_t element_size,
                         std::string_view label) {
  for (const Device& device : context.devices())
    if (const std::uint64_t limit = device.info().max_allocation_bytes; count > limit / element_size)
      throw Error{
          ErrorCode::out_of_memory, label,
          fmt::format("{} elements of {} bytes are past the device's limit of {} bytes for one allocation",
                      count, element_size, limit)};
}

Memory::Memory(std::shared_ptr<State> state) : state_{std::move(state)}, size_{state_->size_bytes} {}

Memory::Memory(const Memory& viewed, std::size_t offset, std::size_t size)
    : state_{viewed.state_}, offset_{viewed.offset_ + offset}, size_{size} {}

const Context& Memory::context() const {
  return state_->context;
}

const std::string& Memory::label() const {
  return state_->label;
}

Access Memory::access() const {
  return state_->access;
}

HostAccess Memory::host_access() const {
  return state_->host_access;
}

void Memory::set_acquired(bool acquired, _cl_command_queue* only_queue) {
  state_->loan->only_queue = only_queue;
  state_->loan->is_acquired = acquired;
}

void Memory::set_lender(std::weak_ptr<const void> lender) {
  state_->loan->lender = std::move(lender);
}

void Memory::forbid(Use use, const char* reason) {
  state_->forbidden.at(static_cast<std::size_t>(use)) = reason;
}

void Memory::keep_alive(std::shared_ptr<const void> owner) const {
  using Owner = std::shared_ptr<const void>;
  auto* const held = new Owner{std::move(owner)};
  const cl_int status = clSetMemObjectDestructorCallback(
      state_->root ? state_->root->handle() : native(),
      [](cl_mem, void* data) { delete static_cast<Owner*>(data); }, held);
  if (status != CL_SUCCESS) delete held;
  check(status, label(), "clSetMemObjectDestructorCallback");
}

cl_mem Memory::native() const {
  return state_->handle();
}

}  // namespace baton::compute
