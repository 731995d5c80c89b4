#pragma once

#include <glm/vec2.hpp>

#include <baton/compute/defines.hpp>
#include <baton/compute/device.hpp>

namespace baton::post {

/// `size / by`, rounded up.
inline glm::ivec2 shrunk(glm::ivec2 size, glm::ivec2 by) {
  return (size + by - 1) / by;
}

/// How the chain's kernels share out their work. A CPU thread takes a block of wide spans in plain loops, and
/// a GPU thread takes one span of two pixels.
struct Shape {
  explicit Shape(const compute::Device& device);
  compute::Defines defines() const;

  /// The work groups for FOR_EACH_TEXEL and FOR_EACH_SPAN.
  glm::ivec2 groups_for_texels(glm::ivec2 size) const { return shrunk(size, group * item); }
  glm::ivec2 groups_for_spans(glm::ivec2 size) const { return groups_for_texels(shrunk(size, {lanes, 1})); }

  /// The texels that one group makes of the last of `count` levels, in a launch after the first.
  glm::ivec2 last_tile_of(int count) const;

  bool is_cpu;
  int lanes = 16;
  glm::ivec2 group{1};     ///< In work items.
  glm::ivec2 item{64, 4};  ///< In texels or spans.
  /// The texels that one group makes of a level of bloom. They fill the 32 KiB of local memory that every
  /// device has.
  glm::ivec2 down_tile{128, 8};
  glm::ivec2 up_tile{128, 32};
  int strip_height = 8;   ///< The rows of `down_tile` that one work item takes.
  int cascade_side = 20;  ///< On a GPU, of the tile that such a launch starts with.
};

}  // namespace baton::post
