#pragma once

#include <memory>

#include <glm/vec2.hpp>

#include <baton/render/format.hpp>

namespace baton::render {

/// Whatever must live as long as the GL object that it backs.
class Storage {
 public:
  virtual ~Storage() = default;
  virtual bool is_in_host_memory() const { return false; }
};

/// Gives shared objects the special storage that an interop route needs. Each call is handed a GL name with
/// no storage yet; by returning null it leaves the object to take ordinary storage.
class StorageProvider {
 public:
  virtual ~StorageProvider() = default;
  virtual std::shared_ptr<Storage> back_buffer(unsigned /*name*/, std::size_t /*bytes*/) { return nullptr; }
  virtual std::shared_ptr<Storage> back_texture(unsigned /*name*/, glm::uvec2 /*size*/, Format /*format*/) {
    return nullptr;
  }
};

}  // namespace baton::render
