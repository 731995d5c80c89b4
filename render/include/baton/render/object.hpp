#pragma once

#include <baton/render/context.hpp>
#include <baton/render/storage.hpp>

namespace baton::render {

/// What buffers and textures have in common. Move-only; the GL object lives until its last alias is gone.
class Object {
 public:
  Object(Object&&) noexcept = default;
  Object& operator=(Object&&) noexcept = default;

  /// The GL name. A resize changes it.
  unsigned name() const;
  const std::string& label() const;
  const Context& context() const;
  /// What a `StorageProvider` backed the object with, or null.
  const Storage* storage() const;
  /// Whether both are handles to one GL object.
  bool is_alias_of(const Object& other) const;
  bool is_borrowed() const;

  /// Keeps the present GL object alive. It is another pointer after a resize or a refresh.
  std::shared_ptr<const void> allocation() const;

  /// While OpenCL holds the object, GL's use of it throws `held_by_compute`. Interop sets this.
  void set_held_by_compute(bool held);
  bool is_held_by_compute() const;

  struct State;
  State& state() const { return *state_; }

 protected:
  Object() = default;
  Object(const Object&) = default;
  ~Object() = default;

  std::shared_ptr<State> state_;
};

}  // namespace baton::render
