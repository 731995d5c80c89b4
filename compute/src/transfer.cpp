#include <fmt/core.h>

#include "layout.hpp"
#include "queue_state.hpp"

namespace baton::compute::detail {
namespace {

using Shape = Region::Shape;

Pitch host_pitch_for(const Region& region, std::size_t host_bytes, Pitch pitch) {
  const Extent& extent = region.box.extent;
  const std::string& label = region.memory->label();
  const RowLayout rows = lay_out_rows({extent.x * region.pixel_bytes, extent.y, extent.z}, pitch, label);
  if (pitch == Pitch{} ? host_bytes != rows.span : host_bytes < rows.span)
    throw Error{ErrorCode::out_of_range, label, fmt::format("holds {} bytes, not {}", rows.span, host_bytes)};
  return rows.pitch;
}

// Reads and writes differ only in the three functions that they call.
template <class Byte, class Linear, class Rectangular, class Pictorial>
void transfer(const Submission& submission, const Region& region, std::span<Byte> host, Pitch host_pitch,
              Linear linear, Rectangular rectangular, Pictorial pictorial) {
  constexpr bool writing = std::is_const_v<Byte>;
  constexpr std::string_view name = writing ? "a write" : "a read";
  const Memory::State& state = region.memory->state();
  cl_mem memory = usable(submission, region);
  state.require_host_access(writing ? Access::write_only : Access::read_only);

  if (region.shape == Shape::linear) {
    if (host_pitch != Pitch{})
      throw Error{ErrorCode::invalid_argument, state.label, "a pitch needs a rectangle of the buffer"};
    if (host.size() > region.box.extent.x)
      throw Error{ErrorCode::out_of_range, state.label,
                  fmt::format("holds {} bytes, not {}", region.box.extent.x, host.size())};
    if (host.empty()) {
      enqueue_nothing(submission);
    } else {
      enqueue(submission, state.label, name, linear, memory, blocks(submission), region.box.origin.x,
              host.size(), host.data());
    }
    return;
  }
  const Pitch pitch = host_pitch_for(region, host.size(), host_pitch);
  const std::array origin = as_array(region.box.origin);
  const std::array extent = as_array(region.box.extent);
  if (region.shape == Shape::rectangle) {
    constexpr std::array<std::size_t, 3> host_origin{};
    enqueue(submission, state.label, name, rectangular, memory, blocks(submission), origin.data(),
            host_origin.data(), extent.data(), region.pitch.row.value, region.pitch.slice.value,
            pitch.row.value, pitch.slice.value, host.data());
  } else {
    enqueue(submission, state.label, name, pictorial, memory, blocks(submission), origin.data(),
            extent.data(), pitch.row.value, driver_slice_pitch(state.image.type, pitch), host.data());
  }
}

}  // namespace

void read(const Submission& submission, const Region& from, std::span<std::byte> to, Pitch pitch) {
  transfer(submission, from, to, pitch, clEnqueueReadBuffer, clEnqueueReadBufferRect, clEnqueueReadImage);
}

void write(const Submission& submission, const Region& to, std::span<const std::byte> from, Pitch pitch) {
  transfer(submission, to, from, pitch, clEnqueueWriteBuffer, clEnqueueWriteBufferRect, clEnqueueWriteImage);
}

}  // namespace baton::compute::detail
