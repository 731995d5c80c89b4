#pragma once

#include <memory>
#include <string>

#include <baton/compute/context.hpp>
#include <baton/compute/geometry.hpp>
#include <baton/compute/native.hpp>
#include <baton/core/access.hpp>

namespace baton::compute {

/// What reads, writes and maps may do with an object. `Access` says the same of kernels.
enum class HostAccess { read_write, read_only, write_only, none };

/// What commands other than kernels do with an object. Fills and copies count as reads and writes.
enum class Use { read, write, map, sub_buffer };

namespace detail {

/// Host memory that a new object copies, or lives in.
struct HostData {
  std::span<const std::byte> bytes = {};
  bool in_place = false;
  Pitch pitch = {};
};

}  // namespace detail

/// What buffers and images have in common. Move-only; the storage lives until its last view is gone.
/// Constness is the handle's: commands write through a const reference.
class Memory {
 public:
  Memory(Memory&&) noexcept = default;
  Memory& operator=(Memory&&) noexcept = default;

  const Context& context() const;
  const std::string& label() const;
  Access access() const;
  HostAccess host_access() const;
  std::size_t size_bytes() const { return size_; }

  /// Says whether OpenCL owns the object at the moment. While it does not, any command on the object or on
  /// a view of it throws `not_acquired`. Interop calls this at acquire and release.
  /// So does one on any queue but `only_queue`, if that is given.
  void set_acquired(bool acquired, _cl_command_queue* only_queue = nullptr);
  /// Each mapping made from now on shares `lender`, which so outlives it and can count it.
  void set_lender(std::weak_ptr<const void> lender);
  /// Makes that use throw `access_denied` with `reason`, a literal. Views made earlier may be left out.
  /// Interop calls this for a read-only binding, and stream for memory on the bus.
  void forbid(Use use, const char* reason);

  /// Holds `owner` until the driver has let go of the storage, which may be after the last handle is gone.
  /// This is how the host memory under an object is freed safely.
  void keep_alive(std::shared_ptr<const void> owner) const;

  _cl_mem* native() const;
  /// Where a slice starts within `native()`. Zero for everything else.
  Bytes native_offset() const { return Bytes{offset_}; }

  struct State;
  const State& state() const { return *state_; }
  const std::shared_ptr<State>& shared_state() const { return state_; }

 protected:
  explicit Memory(std::shared_ptr<State> state);
  Memory(const Memory& viewed, std::size_t offset, std::size_t size);
  ~Memory() = default;

 private:
  std::shared_ptr<State> state_;
  std::size_t offset_ = 0;
  std::size_t size_ = 0;
};

namespace detail {

/// The part of a buffer or image that a command touches, known to lie inside it.
struct Region {
  enum class Shape { linear, rectangle, image };

  const Memory* memory = nullptr;
  Shape shape = Shape::linear;
  Box box = {};  ///< In a buffer, x counts bytes from the start of the native object.
  Pitch pitch = {};
  std::size_t pixel_bytes = 1;

  std::size_t size_bytes() const { return box.extent.count() * pixel_bytes; }
};

}  // namespace detail
}  // namespace baton::compute
