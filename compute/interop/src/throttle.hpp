#pragma once

#include "opengl.hpp"

namespace baton::interop {

/// Keeps a host that never waits within 32 round trips of the device, since drivers' queues are not endless.
class Throttle {
 public:
  explicit Throttle(render::Context gl) : gl_{std::move(gl)} {}
  Throttle(const Throttle&) = delete;
  Throttle& operator=(const Throttle&) = delete;
  ~Throttle() {
    if (fence_ != nullptr && gl_.is_current()) gl_.state().gl.DeleteSync(fence_);
  }

  void before_round_trip() {
    if (++trips_ % trips_per_fence != 0) return;
    const render::Gl& gl = gl_.state().gl;
    if (fence_ != nullptr) {
      gl.ClientWaitSync(fence_, GL_SYNC_FLUSH_COMMANDS_BIT, longest_wait_nanoseconds);
      gl.DeleteSync(fence_);
    }
    fence_ = gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
  }

 private:
  static constexpr unsigned trips_per_fence = 16;
  static constexpr GLuint64 longest_wait_nanoseconds = 10'000'000'000;

  render::Context gl_;
  GLsync fence_ = nullptr;
  unsigned trips_ = 0;
};

}  // namespace baton::interop
