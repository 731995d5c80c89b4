#include <algorithm>

#include <fmt/core.h>

#include <baton/core/error.hpp>
#include <baton/stream/bus.hpp>

#include "opencl.hpp"

namespace baton::stream {
namespace {

using compute::check;
using compute::Event;
using compute::Use;

// Khronos's headers do not have this extension.
constexpr std::string_view extension = "cl_amd_bus_addressable_memory";
constexpr cl_mem_flags bus_addressable = cl_mem_flags{1} << 30;
constexpr cl_mem_flags external_physical = cl_mem_flags{1} << 31;

// Calls one of the extension's commands, given its arguments between the queue and the wait list.
template <class... Arguments>
Event enqueue(const char* name, compute::Queue& queue, const ByteBuffer& subject,
              std::span<const Event> after, Arguments... arguments) {
  if (subject.context() != queue.context())
    throw Error{ErrorCode::wrong_context, subject.label(), "belongs to another OpenCL context"};
  using Function = cl_int(CL_API_CALL*)(cl_command_queue, Arguments..., cl_uint, const cl_event*, cl_event*);
  const auto function = reinterpret_cast<Function>(
      clGetExtensionFunctionAddressForPlatform(queue.device().native_platform(), name));
  if (!function)
    throw Error{ErrorCode::unsupported, queue.device().info().name, fmt::format("lacks {}", name)};
  // The queue checks the events, and flushes the queues that they come from.
  const Event ready = after.empty() ? Event{} : queue.async(after).marker();
  cl_event first = ready.native();
  cl_event done = nullptr;
  check(function(queue.native(), arguments..., first ? 1 : 0, first ? &first : nullptr, &done),
        subject.label(), name);
  return Event::adopt(done);
}

ByteBuffer create(const compute::Context& context, const compute::BufferDescriptor& descriptor,
                  cl_mem_flags kind, BusAddress* address) {
  context.device().require_extension(extension);
  if (descriptor.count == 0)
    throw Error{ErrorCode::invalid_argument, descriptor.label, "a buffer needs at least one byte"};
  if (descriptor.pinned)
    throw Error{ErrorCode::invalid_argument, descriptor.label, "cannot be both bus-addressable and pinned"};
  if (descriptor.host_access != compute::HostAccess::read_write)
    throw Error{ErrorCode::invalid_argument, descriptor.label, "memory on the bus takes no host_access"};
  cl_int status = CL_SUCCESS;
  const cl::Memory made{clCreateBuffer(context.native(), kind | compute::memory_flags(descriptor.access),
                                       descriptor.count, address, &status),
                        false};
  check(status, descriptor.label, "clCreateBuffer");
  ByteBuffer bytes = ByteBuffer::wrap(context, made(), descriptor.access, descriptor.label);
  bytes.forbid(Use::sub_buffer, "memory on the bus has no sub-buffers");
  return bytes;
}

bool is_valid(BusAddress address) {
  return address.surface != 0 && address.marker != 0 && address.surface % bus_page_bytes == 0 &&
         address.marker % bus_page_bytes == 0;
}

ByteBuffer create_remote(const compute::Context& context, BusAddress address, std::size_t size,
                         const std::string& label) {
  if (!is_valid(address))
    throw Error{ErrorCode::invalid_argument, label,
                fmt::format("its addresses, {:#x} and {:#x}, must be multiples of {} and not zero",
                            address.surface, address.marker, bus_page_bytes)};
  ByteBuffer bytes = create(context, {size, Access::write_only, label}, external_physical, &address);
  bytes.forbid(Use::read, "another device's memory can only be written");
  bytes.forbid(Use::map, "another device's memory cannot be mapped");
  return bytes;
}

}  // namespace

bool has_bus_addressing(const compute::Device& device) {
  return device.has_extension(extension);
}

BusBuffer::BusBuffer(const compute::Context& context, const compute::BufferDescriptor& descriptor)
    : bytes_{create(context, descriptor, bus_addressable, nullptr)} {}

Event BusBuffer::wait_signal(compute::Queue& queue, std::uint32_t value, std::span<const Event> after) const {
  if (!is_resident_)
    throw Error{ErrorCode::invalid_argument, bytes_.label(), "has no marker address",
                "make it resident first"};
  return enqueue("clEnqueueWaitSignalAMD", queue, bytes_, after, bytes_.native(), cl_uint{value});
}

Residency::Residency(compute::Queue& queue, std::span<const BusBuffer* const> buffers,
                     std::span<const Event> after) {
  if (buffers.empty() || std::ranges::count(buffers, nullptr) != 0)
    throw Error{ErrorCode::invalid_argument, "residency",
                "the list of buffers is empty, or has a null in it"};
  std::vector<cl_mem> handles;
  for (const BusBuffer* buffer : buffers) {
    if (buffer->bytes_.context() != queue.context())
      throw Error{ErrorCode::wrong_context, buffer->bytes_.label(), "belongs to another OpenCL context"};
    handles.push_back(buffer->bytes_.native());
  }
  std::vector<BusAddress> addresses(buffers.size());
  Event done =
      enqueue("clEnqueueMakeBuffersResidentAMD", queue, buffers.front()->bytes_, after,
              static_cast<cl_uint>(handles.size()), handles.data(), cl_bool{CL_FALSE}, addresses.data());
  addresses_ = {std::move(done), std::move(addresses)};
  for (const BusBuffer* buffer : buffers) buffer->is_resident_ = true;
}

std::vector<BusAddress> Residency::get() {
  std::vector<BusAddress> addresses = addresses_.get();
  if (!std::ranges::all_of(addresses, is_valid))
    throw Error{ErrorCode::out_of_memory, "residency",
                "a buffer does not fit in the memory that the bus can reach"};
  return addresses;
}

BusAddress make_resident(compute::Queue& queue, const BusBuffer& buffer) {
  return Residency{queue, std::array{&buffer}}.get().front();
}

RemoteBuffer::RemoteBuffer(const compute::Context& context, BusAddress address, std::size_t size_bytes,
                           const std::string& label)
    : bytes_{create_remote(context, address, size_bytes, label)} {}

Event RemoteBuffer::write_signal(compute::Queue& queue, std::uint32_t value, std::uint64_t offset,
                                 std::span<const Event> after) {
  if (offset > bytes_.size() || bytes_.size() - offset < sizeof value)
    throw Error{ErrorCode::out_of_range, bytes_.label(),
                fmt::format("a marker at {} would pass its {} bytes", offset, bytes_.size())};
  std::uint32_t& last = last_values_[offset];
  if (value <= last)
    throw Error{ErrorCode::invalid_argument, bytes_.label(),
                fmt::format("markers must increase, and {} follows {}", value, last)};
  Event done = enqueue("clEnqueueWriteSignalAMD", queue, bytes_, after, bytes_.native(), cl_uint{value},
                       cl_ulong{offset});
  last = value;
  return done;
}

}  // namespace baton::stream
