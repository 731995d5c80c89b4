#include <fmt/core.h>

#include "layout.hpp"
#include "queue_state.hpp"
#include "quirks.hpp"

namespace baton::compute::detail {
namespace {

using Shape = Region::Shape;

cl_mem storage_of(const Region& region) {
  const Memory::State& state = region.memory->state();
  return state.root ? state.root->handle() : state.handle();
}

// Where a region's rows start within the storage, counting through its slices.
std::size_t row_start(const Region& region, std::size_t row) {
  const Memory::State& state = region.memory->state();
  const auto& [origin, extent] = region.box;
  const std::size_t image_row = state.image.extent.x * region.pixel_bytes;
  const Pitch pitch =
      state.is_image() ? Pitch{Bytes{image_row}, Bytes{image_row * state.image.extent.y}} : region.pitch;
  return state.root_offset +
         offset_of({origin.x * region.pixel_bytes, origin.y + row % extent.y, origin.z + row / extent.y},
                   pitch);
}

bool overlap(const Region& a, const Region& b) {
  if (storage_of(a) != storage_of(b)) return false;
  const auto rows = [](const Region& region) { return region.box.extent.y * region.box.extent.z; };
  const auto width = [](const Region& region) { return region.box.extent.x * region.pixel_bytes; };
  for (std::size_t i = 0, j = 0; i < rows(a) && j < rows(b);) {
    if (row_start(a, i) + width(a) <= row_start(b, j)) {
      ++i;
    } else if (row_start(b, j) + width(b) <= row_start(a, i)) {
      ++j;
    } else {
      return true;
    }
  }
  return false;
}

// Cuts `region` down to the part at its start that pairs with all of `other`.
void fit(Region& region, const Region& other) {
  const std::string& label = region.memory->label();
  Extent& extent = region.box.extent;
  if (region.shape == Shape::linear) {
    if (extent.x < other.size_bytes())
      throw Error{ErrorCode::out_of_range, label,
                  fmt::format("holds {} bytes, not {}", extent.x, other.size_bytes())};
    extent.x = other.size_bytes();
    return;
  }
  const Extent& needed = other.box.extent;
  if (extent.x < needed.x || extent.y < needed.y || extent.z < needed.z)
    throw Error{ErrorCode::out_of_range, label,
                fmt::format("has room for {}, not {}", to_text(extent), to_text(needed))};
  extent = needed;
}

// A plain buffer that meets a rectangle counts as rows with no padding.
void match_rectangle(Region& plain, const Region& rectangle) {
  if (plain.shape != Shape::linear || rectangle.shape != Shape::rectangle) return;
  plain.shape = Shape::rectangle;
  plain.box.extent = rectangle.box.extent;
  plain.pitch = lay_out_rows(plain.box.extent, {}, plain.memory->label()).pitch;
}

void pair_up(Region& from, Region& to) {
  const std::string& label = to.memory->label();
  const bool any_image = from.shape == Shape::image || to.shape == Shape::image;
  if (any_image && (from.shape == Shape::rectangle || to.shape == Shape::rectangle))
    throw Error{ErrorCode::invalid_argument, label,
                "OpenCL copies no rectangle of a buffer to or from an image"};
  if (any_image && from.shape == to.shape &&
      from.memory->state().image.format != to.memory->state().image.format)
    throw Error{ErrorCode::invalid_argument, label, "has another format than " + from.memory->label(),
                "convert with a kernel"};
  if (from.shape == Shape::linear && to.shape != Shape::linear) {
    fit(from, to);
  } else {
    fit(to, from);
  }
  if (overlap(from, to))
    throw Error{ErrorCode::invalid_argument, label, "a copy's source and target overlap"};
  match_rectangle(from, to);
  match_rectangle(to, from);
  if (from.memory->native() == to.memory->native() && from.pitch != to.pitch)
    throw Error{ErrorCode::invalid_argument, label, "rectangles of one buffer need the same pitch"};
}

// Where a driver cannot be trusted with a buffer image, its pixels are copied as bytes of the buffer.
void bypass_buffer_image(const Platform& platform, Region& region, cl_mem& handle) {
  const Memory::State& state = region.memory->state();
  if (!state.root || !mishandles(platform, state.image.type)) return;
  handle = state.root->handle();
  region = {region.memory, Shape::linear, {{row_start(region, 0)}, {region.size_bytes()}}};
}

bool needs_relay(const Platform& platform, const Region& array, const Region& other) {
  return other.shape == Shape::linear &&
         reaches_only_first_layer(platform, array.memory->state().image.type) &&
         array.box.origin.y + array.box.extent.y > 1;
}

// Each layer passes through the first layer of a spare array.
void relay_layers(const Submission& submission, const Region& array, const Region& buffer, bool to_buffer) {
  const std::size_t width = array.box.extent.x;
  const Image spare{submission.queue->context,
                    {.width = static_cast<unsigned>(width),
                     .height = 2,
                     .format = array.memory->state().image.format,
                     .label = array.memory->label(),
                     .type = ImageType::image_1d_array}};
  const Region relay = spare.region({.extent = {width}}).region;
  Region layer = array;
  Region row = buffer;
  layer.box.extent.y = 1;
  row.box.extent.x = relay.size_bytes();
  Chain chain{submission};
  for (std::size_t left = array.box.extent.y; left > 0; --left) {
    copy(chain.next(false), to_buffer ? layer : row, relay);
    copy(chain.next(left == 1), relay, to_buffer ? row : layer);
    ++layer.box.origin.y;
    row.box.origin.x += relay.size_bytes();
  }
}

}  // namespace

void copy(const Submission& submission, const Region& from, const Region& to) {
  from.memory->state().require(Use::read);
  cl_mem source = usable(submission, from);
  cl_mem target = writable(submission, to);
  Region in = from;
  Region out = to;
  pair_up(in, out);
  const Platform& platform = submission.queue->device.platform();
  bypass_buffer_image(platform, in, source);
  bypass_buffer_image(platform, out, target);
  if (const bool to_buffer = needs_relay(platform, in, out); to_buffer || needs_relay(platform, out, in)) {
    relay_layers(submission, to_buffer ? in : out, to_buffer ? out : in, to_buffer);
    return;
  }
  const std::array in_origin = as_array(in.box.origin);
  const std::array out_origin = as_array(out.box.origin);
  const std::array extent = as_array((in.shape == Shape::linear ? out : in).box.extent);
  const auto call = [&](auto function, auto... arguments) {
    enqueue(submission, to.memory->label(), "a copy", function, source, target, arguments...);
  };
  if (in.shape == Shape::rectangle) {
    call(clEnqueueCopyBufferRect, in_origin.data(), out_origin.data(), extent.data(), in.pitch.row.value,
         in.pitch.slice.value, out.pitch.row.value, out.pitch.slice.value);
  } else if (in.shape == Shape::linear && out.shape == Shape::linear) {
    call(clEnqueueCopyBuffer, in_origin[0], out_origin[0], extent[0]);
  } else if (in.shape == Shape::linear) {
    call(clEnqueueCopyBufferToImage, in_origin[0], out_origin.data(), extent.data());
  } else if (out.shape == Shape::linear) {
    call(clEnqueueCopyImageToBuffer, in_origin.data(), extent.data(), out_origin[0]);
  } else {
    call(clEnqueueCopyImage, in_origin.data(), out_origin.data(), extent.data());
  }
}

}  // namespace baton::compute::detail
