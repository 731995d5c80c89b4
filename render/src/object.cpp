#include <algorithm>

#include <baton/core/error.hpp>

#include "object_state.hpp"

namespace baton::render {

unsigned Object::name() const {
  return state_->allocation->name.get();
}

const std::string& Object::label() const {
  return state_->label;
}

const Context& Object::context() const {
  return state_->context;
}

const Storage* Object::storage() const {
  return state_->allocation->storage.get();
}

bool Object::is_alias_of(const Object& other) const {
  return context() == other.context() && state_->type == other.state_->type && name() == other.name();
}

bool Object::is_borrowed() const {
  return state_->borrowed;
}

std::shared_ptr<const void> Object::allocation() const {
  return state_->allocation;
}

// Kept by name in the context, so that it holds for a second handle borrowed by that name too.
void Object::set_held_by_compute(bool held) {
  auto& names = context().state().held_by_compute;
  const std::pair key{state_->type, name()};
  std::erase(names, key);
  if (held) names.push_back(key);
}

bool Object::is_held_by_compute() const {
  return std::ranges::count(context().state().held_by_compute, std::pair{state_->type, name()}) != 0;
}

const Gl& use(const Object& object) {
  const Gl& gl = enter(object.context(), object.label());
  if (object.is_held_by_compute())
    throw Error{ErrorCode::held_by_compute, object.label(), "is held by OpenCL",
                "end the scope that acquired it before OpenGL uses it"};
  return gl;
}

void require_resizable(const Object& object) {
  if (object.is_borrowed())
    throw Error{ErrorCode::invalid_argument, object.label(), "is the host's to resize",
                "call refresh() once it has"};
  use(object);
}

}  // namespace baton::render
