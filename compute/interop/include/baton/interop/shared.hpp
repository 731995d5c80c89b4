#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/compute/image.hpp>

namespace baton::interop {

struct Binding;

/// A GL object that OpenCL can acquire. It keeps the GL object alive, unless that is borrowed, and
/// follows it through a resize.
class Shared {
 public:
  Shared(Shared&&) noexcept = default;
  Shared& operator=(Shared&&) noexcept = default;

  /// Whether each acquire and release goes through a GL-side copy, because the route cannot share the object
  /// itself. A buffer or plain 2D texture made with `.shared = true`, in a format that OpenCL has, is not.
  bool is_staged() const;

 protected:
  explicit Shared(std::shared_ptr<Binding> binding) : binding_{std::move(binding)} {}
  ~Shared() = default;
  const compute::Buffer<std::byte>& bytes() const;
  /// A place for a view of `bytes` that goes when they do.
  std::shared_ptr<void>& typed_view() const;
  std::size_t size_bytes() const;

 private:
  friend class Interop;
  friend class Held;
  std::shared_ptr<Binding> binding_;
};

/// A binding that a scope gives as a `compute::Buffer<T>`.
template <class T>
class SharedBuffer : public Shared {
 public:
  std::size_t size() const { return size_bytes() / sizeof(T); }
  using Shared::size_bytes;

 private:
  friend class Interop;
  friend class Held;
  using Shared::Shared;

  const compute::Buffer<T>& elements() const {
    std::shared_ptr<void>& view = typed_view();
    if (!view) view = std::make_shared<compute::Buffer<T>>(bytes().template as<T>());
    return *static_cast<const compute::Buffer<T>*>(view.get());
  }
};

/// A binding that a scope gives as a `compute::Image`.
class SharedImage : public Shared {
  friend class Interop;
  using Shared::Shared;
};

}  // namespace baton::interop
