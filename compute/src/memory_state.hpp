#pragma once

#include <atomic>

#include <baton/compute/image.hpp>

#include "handles.hpp"

namespace baton::compute {

struct Memory::State {
  struct Picture {
    ImageType type = ImageType::image_2d;
    ImageFormat format;
    Extent extent;
    std::size_t pixel_bytes = 0;
  };

  /// Whose turn it is with an object that GL lends.
  struct Loan {
    std::atomic<bool> is_acquired = true;
    std::atomic<cl_command_queue> only_queue = nullptr;
    std::weak_ptr<const void> lender;
  };

  cl::Memory handle;
  Context context;
  std::string label;
  Access access = Access::read_write;
  HostAccess host_access = HostAccess::read_write;
  std::size_t size_bytes = 0;
  Picture image = {};
  /// The buffer that a sub-buffer or buffer image lives in, and where.
  std::shared_ptr<State> root = {};
  std::size_t root_offset = 0;
  /// Shared with the root.
  std::shared_ptr<Loan> loan = std::make_shared<Loan>();
  /// For each `Use`, why it is forbidden, or null.
  std::array<const char*, 4> forbidden = {};

  bool is_image() const { return image.pixel_bytes != 0; }
  /// The handle, once it is known that this queue of `user` may touch it.
  cl_mem usable_in(const Context& user, cl_command_queue queue) const {
    cl_command_queue only = loan->only_queue;
    if (user != context || !loan->is_acquired || (only && only != queue)) refuse(user);
    return handle();
  }
  void require(Use use) const;
  void require_host_access(Access wanted) const;

 private:
  [[noreturn]] void refuse(const Context& user) const;
};

/// The state of a new driver object that lives in the storage of `buffer`.
Memory::State state_within(const Memory& buffer, cl_mem adopted);

/// To OpenCL the layers of a 1D array are slices, and a flat image has none.
inline std::size_t driver_slice_pitch(ImageType type, const Pitch& pitch) {
  if (type == ImageType::image_1d_array) return pitch.row.value;
  return type == ImageType::image_3d || type == ImageType::image_2d_array ? pitch.slice.value : 0;
}

cl_mem_flags creation_flags(Access access, HostAccess host_access, const detail::HostData* host);
void* host_pointer(const detail::HostData* host);

/// Throws `out_of_memory` if a device of the context cannot allocate that much at once.
void require_allocatable(const Context& context, std::size_t count, std::size_t element_size,
                         std::string_view label);

}  // namespace baton::compute
