#include <fmt/core.h>

#include "layout.hpp"
#include "memory_state.hpp"

namespace baton::compute::detail {
namespace {

std::shared_ptr<Memory::State> allocate(const Context& context, BufferDescriptor descriptor,
                                        std::size_t element_size, const HostData* host) {
  const std::string& label = descriptor.label;
  const std::size_t count = host ? host->bytes.size() / element_size : descriptor.count;
  if (descriptor.count != 0 && descriptor.count != count)
    throw Error{ErrorCode::invalid_argument, label,
                fmt::format("has a count of {}, but {} values", descriptor.count, count)};
  if (count == 0) throw Error{ErrorCode::invalid_argument, label, "a buffer needs at least one element"};
  if (descriptor.pinned && host && host->in_place)
    throw Error{ErrorCode::invalid_argument, label, "cannot be both pinned and over the host's memory"};
  require_allocatable(context, count, element_size, label);

  const cl_mem_flags flags = creation_flags(descriptor.access, descriptor.host_access, host) |
                             (descriptor.pinned ? CL_MEM_ALLOC_HOST_PTR : 0);
  cl_int status = CL_SUCCESS;
  const cl::Memory handle{
      clCreateBuffer(context.native(), flags, count * element_size, host_pointer(host), &status), false};
  check(status, label, "clCreateBuffer");
  return std::make_shared<Memory::State>(Memory::State{handle, context, std::move(descriptor.label),
                                                       descriptor.access, descriptor.host_access,
                                                       count * element_size});
}

std::shared_ptr<Memory::State> borrow(const Context& context, cl_mem native, Access access,
                                      std::string label) {
  require_handle_of(context, clGetMemObjectInfo, native, CL_MEM_CONTEXT, label);
  const auto size = query<std::size_t>(label, clGetMemObjectInfo, native, CL_MEM_SIZE);
  return std::make_shared<Memory::State>(Memory::State{cl::Memory{native, true}, context, std::move(label),
                                                       access, HostAccess::read_write, size});
}

}  // namespace

UntypedBuffer::UntypedBuffer(const Context& context, BufferDescriptor descriptor, std::size_t element_size,
                             const HostData* host)
    : Memory{allocate(context, std::move(descriptor), element_size, host)} {}

UntypedBuffer::UntypedBuffer(const Context& context, cl_mem native, Access access, std::string label)
    : Memory{borrow(context, native, access, std::move(label))} {}

UntypedBuffer UntypedBuffer::retyped(std::size_t element_size) const {
  if (const std::size_t rest = size_bytes() % element_size; rest != 0)
    throw Error{
        ErrorCode::invalid_argument, label(),
        fmt::format("viewing {} bytes as elements of {} leaves {} over", size_bytes(), element_size, rest),
        "view a slice of it"};
  return {*this, 0, size_bytes()};
}

UntypedBuffer UntypedBuffer::sliced(std::size_t offset, std::size_t count, std::size_t element_size) const {
  const std::size_t size = size_bytes() / element_size;
  if (offset > size || count > size - offset)
    throw Error{ErrorCode::out_of_range, label(),
                fmt::format("has {} elements, too few for {} from offset {}", size, count, offset)};
  if (count == 0) throw Error{ErrorCode::invalid_argument, label(), "a view needs at least one element"};
  return {*this, offset * element_size, count * element_size};
}

UntypedBuffer UntypedBuffer::detached() const {
  state().require(Use::sub_buffer);
  // OpenCL has no sub-buffer of a sub-buffer, so each is cut from the root.
  const cl_buffer_region part{state().root_offset + native_offset().value, size_bytes()};
  for (const Device& device : context().devices())
    if (const std::size_t alignment = device.info().alignment_bytes; part.origin % alignment != 0)
      throw Error{
          ErrorCode::invalid_argument, label(),
          fmt::format("a sub-buffer starts at a multiple of {} bytes, not at {}", alignment, part.origin),
          "use a slice for transfers, and pass kernels an offset"};
  cl_int status = CL_SUCCESS;
  cl_mem handle = clCreateSubBuffer(state().root ? state().root->handle() : native(), 0,
                                    CL_BUFFER_CREATE_TYPE_REGION, &part, &status);
  check(status, label(), "clCreateSubBuffer");
  return UntypedBuffer{std::make_shared<State>(state_within(*this, handle))};
}

Region UntypedBuffer::boxed(const Box& box, Pitch pitch, std::size_t element_size) const {
  Extent reach = reach_of(box, label());
  reach.x = checked_product(reach.x, element_size, label());
  const RowLayout rows = lay_out_rows(reach, pitch, label());
  if (rows.span > size_bytes())
    throw Error{ErrorCode::out_of_range, label(),
                fmt::format("holds {} bytes, and the rectangle ends at {}", size_bytes(), rows.span)};
  const std::size_t start = native_offset().value +
                            offset_of({box.origin.x * element_size, box.origin.y, box.origin.z}, rows.pitch);
  const std::size_t row = rows.pitch.row.value;
  const std::size_t slice = rows.pitch.slice.value;
  return {this,
          Region::Shape::rectangle,
          {{start % row, start % slice / row, start / slice},
           {box.extent.x * element_size, box.extent.y, box.extent.z}},
          rows.pitch};
}

}  // namespace baton::compute::detail
