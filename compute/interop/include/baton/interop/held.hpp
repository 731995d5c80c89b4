#pragma once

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
  template <class T>
  const compute::Buffer<T>& operator[](const SharedBuffer<T>& shared) const {
    require_held(shared);
    return shared.elements_;
  }
  const compute::Image& operator[](const SharedImage& shared) const;

  /// Ends the scope early. GL commands issued afterwards see what the queue has written.
  void release();

 private:
  friend class Interop;
  Held(std::shared_ptr<Session> session, std::unique_ptr<Batch> batch);
  void require_held(const Shared& shared) const;

  std::shared_ptr<Session> session_;
  std::unique_ptr<Batch> batch_;
};

}  // namespace baton::interop
