#pragma once

#include <list>

#include <baton/engine/view.hpp>
#include <baton/interop/interop.hpp>

#include "frame/view_inputs.hpp"

namespace baton {

/// The textures that views name, with their bindings. Views that share a texture share its one binding.
class PictureCache {
 public:
  struct Entry {
    render::Texture texture;
    std::variant<std::monostate, interop::SharedImage, interop::SharedBuffer<std::byte>> binding = {};
    Access access = Access::read_write;  ///< Of the binding.
    bool is_read = false;                ///< In this round trip.
    bool is_written = false;
    unsigned idle_frames = 0;
  };

  PictureCache(render::Context gl, const interop::Interop& interop) : gl_{std::move(gl)}, interop_{interop} {}

  /// For a picture that is a texture. Entries stay where they are until `end_frame` drops them.
  Entry& find(const Picture& picture);
  /// Binds the entries that are read or written, and lists them for the acquire.
  void bind_used(std::vector<const interop::Shared*>& objects);
  static HeldPicture held(const interop::Held& held, const Entry& entry, glm::uvec2 origin);
  /// Lets go of textures that have not been named for a few frames.
  void end_frame();

 private:
  render::Context gl_;
  const interop::Interop& interop_;
  std::list<Entry> entries_;
};

/// One of the PICTURE_* constants. Throws `unsupported` for a format that kernels cannot take as a picture.
int picture_format(const render::Texture& texture);

}  // namespace baton
