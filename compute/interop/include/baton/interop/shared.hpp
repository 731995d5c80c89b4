#pragma once

#include <baton/compute/buffer.hpp>
#include <baton/compute/image.hpp>

namespace baton::interop {

struct Binding;

/// A GL object that OpenCL can acquire. It keeps the GL object alive, unless that is borrowed.
class Shared {
 public:
  Shared(Shared&&) noexcept = default;
  Shared& operator=(Shared&&) noexcept = default;

  /// Whether each acquire and release goes through a GL-side copy, because the route cannot share the object
  /// itself. An object made with `.shared = true` in a format that OpenCL has is not staged.
  bool is_staged() const;

 protected:
  explicit Shared(std::shared_ptr<Binding> binding) : binding_{std::move(binding)} {}
  ~Shared() = default;
  const compute::Buffer<std::byte>& bytes() const;

 private:
  friend class Interop;
  friend class Held;
  std::shared_ptr<Binding> binding_;
};

template <class T>
class SharedBuffer : public Shared {
 public:
  std::size_t size() const { return elements_.size(); }
  std::size_t size_bytes() const { return elements_.size_bytes(); }

 private:
  friend class Interop;
  friend class Held;
  explicit SharedBuffer(std::shared_ptr<Binding> binding)
      : Shared{std::move(binding)}, elements_{bytes().template as<T>()} {}
  compute::Buffer<T> elements_;
};

class SharedImage : public Shared {
  friend class Interop;
  using Shared::Shared;
};

}  // namespace baton::interop
