#pragma once

#include <baton/compute/event.hpp>
#include <baton/interop/shared.hpp>

namespace baton::interop {

struct Batch;
struct Session;

/// The scope in which OpenCL owns a batch of shared objects. Its end, by an exception too, hands them back to
/// GL.
class [[nodiscard]] Held {
 public:
  Held(Held&&) noexcept;
  Held& operator=(Held&&) = delete;
  /// A driver's failure here is thrown by the next acquire.
  ~Held();

  /// The object as an ordinary buffer or image. Throws `not_acquired` unless this scope holds it.
  /// The reference is good until the object is resized or rebound.
  template <class T>
  const compute::Buffer<T>& operator[](const SharedBuffer<T>& shared) const {
    require_held(shared);
    return shared.elements();
  }
  const compute::Image& operator[](const SharedImage& shared) const;

  /// Ends the scope early. GL commands issued afterwards see what the queue has written.
  /// Where the GL context is not current, it throws `not_current` and the scope goes on.
  void release();
  /// The same, once `after` are complete too. The event completes when OpenCL has let go.
  /// On a route whose release blocks, so does this, and another thread must complete any user event.
  compute::Event release_async(std::span<const compute::Event> after = {});

 private:
  friend class Interop;
  Held(std::shared_ptr<Session> session, std::unique_ptr<Batch> batch);
  void hand_back(compute::Event* done);
  void require_held(const Shared& shared) const;

  std::shared_ptr<Session> session_;
  std::unique_ptr<Batch> batch_;
};

/// What `Interop::acquire_async` returns.
struct [[nodiscard]] Acquisition {
  Held held;
  compute::Event acquired;  ///< What another queue's commands wait for before they touch the objects.
};

}  // namespace baton::interop
