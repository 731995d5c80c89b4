#pragma once

#include <baton/render/object.hpp>

#include "opengl.hpp"

namespace baton::render {

struct Object::State {
  std::shared_ptr<Storage> storage;  // before the name, so that it is freed after it
  Name name;
  std::string label;
  bool held_by_compute = false;
};

/// The function table, once it is known that GL may touch `object` on this thread.
const Gl& use(const Object& object);

}  // namespace baton::render
