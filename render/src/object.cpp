#include <baton/core/error.hpp>

#include "object_state.hpp"

namespace baton::render {

unsigned Object::name() const {
  return state_->name.get();
}

const std::string& Object::label() const {
  return state_->label;
}

const Context& Object::context() const {
  return state_->name.context();
}

const Storage* Object::storage() const {
  return state_->storage.get();
}

void Object::set_held_by_compute(bool held) {
  state_->held_by_compute = held;
}

bool Object::is_held_by_compute() const {
  return state_->held_by_compute;
}

const Gl& use(const Object& object) {
  if (object.is_held_by_compute())
    throw Error{ErrorCode::held_by_compute, object.label(), "is held by OpenCL",
                "end the scope that acquired it before OpenGL uses it"};
  return enter(object.context(), object.label());
}

}  // namespace baton::render
