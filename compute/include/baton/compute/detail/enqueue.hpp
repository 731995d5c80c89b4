#pragma once

#include <baton/compute/event.hpp>
#include <baton/compute/image.hpp>
#include <baton/compute/kernel.hpp>
#include <baton/compute/launch.hpp>

// The untyped commands under `Queue` and `AsyncCommands`. Each checks everything before it enqueues.
namespace baton::compute::detail {

struct QueueState;

struct Submission {
  const QueueState* queue = nullptr;
  std::span<const Event> after = {};
  /// Receives the command's event. Where there is none, reads, writes and maps block.
  Event* done = nullptr;
};

template <class T>
Region region_of(const Buffer<T>& buffer) {
  return {&buffer, Region::Shape::linear, {{buffer.native_offset().value}, {buffer.size_bytes()}}};
}
template <class T>
Region region_of(const Rectangle<T>& rectangle) {
  return rectangle.region;
}
inline Region region_of(const ImageRegion& part) {
  return part.region;
}
Region region_of(const Image& image);

void launch(const Submission& submission, const Kernel& kernel, const Range& range,
            std::span<const Argument> arguments);
void read(const Submission& submission, const Region& from, std::span<std::byte> to, Pitch pitch);
void write(const Submission& submission, const Region& to, std::span<const std::byte> from, Pitch pitch);
void copy(const Submission& submission, const Region& from, const Region& to);
void fill_buffer(const Submission& submission, const Region& to, std::span<const std::byte> pattern);
void fill_image(const Submission& submission, const Region& to, ScalarType scalar, const void* color);
void migrate(const Submission& submission, std::span<const Memory* const> objects, bool to_host,
             bool keep_contents);
void barrier(const Submission& submission);
void marker(const Submission& submission);

}  // namespace baton::compute::detail
