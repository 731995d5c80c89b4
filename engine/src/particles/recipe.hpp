#pragma once

#include <baton/compute/defines.hpp>
#include <baton/engine/reports.hpp>

#include "fusion/argument_pack.hpp"
#include "particles/modifier_registry.hpp"
#include "particles/ticks.hpp"

namespace baton {

/// The floats that an emitter writes for each particle that GL draws. The kernel that writes them, the vertex
/// layout and the shader's inputs are all made from this.
struct RecordLayout {
  std::vector<Exported::Attribute> attributes;
  std::size_t stride = 0;
};

/// Everything that follows from an emitter's description without a device: its kernel's text and arguments.
struct Recipe {
  Emitter emitter;
  std::optional<std::size_t> parent;
  std::uint32_t capacity = 0;

  std::string source;
  compute::Defines defines;
  ArgumentPack arguments;
  device::HotValues hot{};
  bool is_dense = false;    ///< So many births a second that a tile's are of one instant.
  std::uint32_t words = 0;  ///< That a particle stores.
  bool reads_depth = false;
  RecordLayout record;
  std::vector<Trigger> lanes;  ///< The triggers that a sub-emitter or the host listens to.

  /// The key to blame for a pool that is too large.
  Place place_of_size() const {
    return {emitter.origin, emitter.capacity != 0 || emitter.rate == 0 ? "capacity" : "rate"};
  }
  bool has_draw_list() const { return emitter.draw != Draw::splat && emitter.draw != Draw::none; }
  bool is_aligned() const { return emitter.align == Align::velocity || emitter.stretch > 0; }
  bool is_flipbook() const { return emitter.frames != glm::uvec2{1}; }
  std::uint32_t padded_capacity() const {
    return (capacity + device::TILE - 1) / device::TILE * device::TILE;
  }
  std::uint32_t lane_of(Trigger trigger) const;
};

/// For an emitter of a valid scene. Throws if one of its blocks is wrong.
Recipe make_recipe(const Scene& scene, const Emitter& emitter, const ModifierRegistry& modifiers);

/// Whether one can replace the other with nothing compiled, loaded or allocated.
bool differs_in_values_only(const Recipe& before, const Recipe& after);

}  // namespace baton
