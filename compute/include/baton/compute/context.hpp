#pragma once

#include <filesystem>
#include <memory>

#include <baton/compute/device.hpp>
#include <baton/core/log.hpp>

namespace baton::compute {

/// `BATON_CACHE_DIR`, or else `baton` in the user's cache folder. Empty if the variable is set and empty, or
/// the user has no such folder.
std::filesystem::path default_cache_folder();

/// Where built programs are kept between runs.
struct CacheOptions {
  std::filesystem::path folder = default_cache_folder();  ///< Empty turns the cache off.
  std::uint64_t max_bytes = std::uint64_t{256} << 20;     ///< The least recently used go first.
};

/// What a new `Context` is to be.
struct ContextOptions {
  CacheOptions cache = {};
  /// Is called from whichever thread builds a program.
  Log log = log_warnings_to_stderr;
  /// Receives what kernels `printf`, on a thread of the driver's, and must not throw. It needs
  /// `cl_arm_printf`. Without a callback, every driver prints to standard output.
  std::function<void(std::string_view)> on_printf = {};
};

/// An OpenCL context. Copies refer to the same one, and it lives until its last object is gone.
class Context {
 public:
  explicit Context(const Device& device = default_device(), ContextOptions options = {});
  /// A context whose memory and events are shared by several devices of one platform.
  static Context spanning(std::vector<Device> devices, ContextOptions options = {});
  /// Adds a reference to a context that was made elsewhere.
  static Context wrap(_cl_context* native, ContextOptions options = {});

  /// The first device, which is the default for queues.
  const Device& device() const;
  std::span<const Device> devices() const;
  const ContextOptions& options() const;

  _cl_context* native() const { return native_; }
  bool operator==(const Context& other) const { return native() == other.native(); }

 private:
  struct State;
  explicit Context(std::shared_ptr<const State> state);
  std::shared_ptr<const State> state_;
  _cl_context* native_ = nullptr;
};

}  // namespace baton::compute
