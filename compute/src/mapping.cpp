#include <fmt/core.h>

#include <baton/compute/mapping.hpp>
#include <baton/compute/pending.hpp>

#include "layout.hpp"
#include "queue_state.hpp"

namespace baton::compute::detail {
namespace {

Access host_use(MapAccess access) {
  if (access == MapAccess::read_write) return Access::read_write;
  return access == MapAccess::read ? Access::read_only : Access::write_only;
}

cl_map_flags map_flags(MapAccess access) {
  if (access == MapAccess::overwrite) return CL_MAP_WRITE_INVALIDATE_REGION;
  return (reads(host_use(access)) ? CL_MAP_READ : 0) | (writes(host_use(access)) ? CL_MAP_WRITE : 0);
}

}  // namespace

MappedBytes::MappedBytes(const Submission& submission, const Region& region, MapAccess access) {
  const Memory::State& state = region.memory->state();
  cl_mem memory = usable(submission, region);
  state.require(Use::map);
  state.require_host_access(host_use(access));

  void* start = nullptr;
  Pitch pitch;
  const auto map = [&](cl_command_queue queue, cl_uint count, const cl_event* after, cl_event* done) {
    cl_int status = CL_SUCCESS;
    start = state.is_image()
                ? clEnqueueMapImage(queue, memory, blocks(submission), map_flags(access),
                                    as_array(region.box.origin).data(), as_array(region.box.extent).data(),
                                    &pitch.row.value, &pitch.slice.value, count, after, done, &status)
                : clEnqueueMapBuffer(queue, memory, blocks(submission), map_flags(access),
                                     region.box.origin.x, region.box.extent.x, count, after, done, &status);
    return status;
  };
  enqueue(submission, state.label, "a map", map);

  if (state.image.type == ImageType::image_1d_array && pitch.slice.value != 0) pitch = {pitch.slice};
  const Extent extent{region.box.extent.x * region.pixel_bytes, region.box.extent.y, region.box.extent.z};
  const std::size_t size = offset_of({extent.x, extent.y - 1, extent.z - 1}, pitch);
  view_ = {state.loan->lender.lock(),
           region.memory->shared_state(),
           submission.queue->handle,
           submission.queue->out_of_order,
           {static_cast<std::byte*>(start), size},
           extent,
           pitch};
}

MappedBytes::~MappedBytes() {
  if (!view_.memory) return;
  // Nothing else would make later commands of an out-of-order queue see the host's writes.
  cl_event done = nullptr;
  enqueue_unmap(view_.out_of_order ? &done : nullptr);
  wait_quietly(Event::adopt(done));
}

Event MappedBytes::unmap() {
  cl_event done = nullptr;
  if (view_.memory) check(enqueue_unmap(&done), "mapping", "clEnqueueUnmapMemObject");
  return Event::adopt(done);
}

int MappedBytes::enqueue_unmap(cl_event* done) noexcept {
  const View view = std::exchange(view_, {});
  return clEnqueueUnmapMemObject(view.queue.get(), view.memory->handle(), view.bytes.data(), 0, nullptr,
                                 done);
}

std::span<std::byte> MappedBytes::row_bytes(std::size_t y, std::size_t z, std::size_t element_size) const {
  if (!view_.memory) throw Error{ErrorCode::invalid_argument, "mapping", "is no longer mapped"};
  if (y >= view_.extent.y || z >= view_.extent.z)
    throw Error{ErrorCode::out_of_range, view_.memory->label,
                fmt::format("row {} of slice {} is not mapped", y, z)};
  if (view_.extent.x % element_size != 0)
    throw Error{
        ErrorCode::invalid_argument, view_.memory->label,
        fmt::format("a row of {} bytes is no whole number of elements of {}", view_.extent.x, element_size)};
  return view_.bytes.subspan(offset_of({0, y, z}, view_.pitch), view_.extent.x);
}

}  // namespace baton::compute::detail
