#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace baton::render {

class StorageProvider;

/// What the driver says about a context.
struct ContextInfo {
  std::string vendor;
  std::string renderer;
  std::string version;
  /// Equal to the UUID that OpenCL and Vulkan give for the same card.
  std::optional<std::array<std::uint8_t, 16>> device_uuid;
  bool is_software = false;
  unsigned max_texture_size = 0;
};

/// The window system's handles for a context.
struct NativeContext {
  enum class Api { none, egl, glx, wgl };
  Api api = Api::none;
  void* display = nullptr;  ///< For WGL, the device context.
  void* context = nullptr;
};

/// An OpenGL 4.5 context. Copies refer to the same one. One that Baton made lives until its last object is
/// gone, and the GL errors in it are thrown as `gl_error`.
class Context {
 public:
  /// Makes a context that needs no display, on a GPU if there is one, and leaves it current.
  static Context headless();

  /// Uses the host's context, which must be current. Its debug callback and error flag are left alone.
  template <class Function>
  static Context borrow(Function (*get_proc_address)(const char*)) {
    return borrow_with([=](const char* name) { return reinterpret_cast<Procedure>(get_proc_address(name)); });
  }

  const ContextInfo& info() const;
  const NativeContext& native() const;

  bool is_current() const;
  /// Only for a context that Baton made.
  void make_current() const;
  /// Blocks until GL has run every command.
  void finish() const;
  /// Throws what the debug output has reported since the last check. Baton's own calls check by themselves.
  void throw_reported_errors() const;

  /// Objects made with `.shared = true` take their storage from the newest provider that is still alive.
  void add_storage_provider(const std::shared_ptr<StorageProvider>& provider) const;

  bool operator==(const Context& other) const { return native().context == other.native().context; }

  struct State;
  State& state() const { return *state_; }

 private:
  friend class Window;
  class Owner;
  using Procedure = void (*)();
  using Loader = std::function<Procedure(const char*)>;
  Context(const Loader& get_proc_address, std::unique_ptr<Owner> owner);
  static Context borrow_with(const Loader& get_proc_address);

  std::shared_ptr<State> state_;
};

}  // namespace baton::render
