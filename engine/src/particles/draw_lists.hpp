#pragma once

#include <map>

#include <baton/interop/interop.hpp>

#include "particles/painter.hpp"
#include "particles/pool.hpp"

namespace baton {

/// A view's frustum with room to spare. Draw lists are written a frame before they are drawn, so they keep
/// whatever is inside this, and are good for any camera that stays within it.
class GuardedFrustum {
 public:
  explicit GuardedFrustum(const device::ViewConstants& view);
  bool contains(const device::ViewConstants& view) const;
  const device::Culling& culling() const { return culling_; }

 private:
  device::Culling culling_{};
};

/// The keys and indices that one list at a time is made in.
struct ListScratch {
  std::optional<Indices> keys;
  std::optional<Indices> packed_keys;
  std::optional<Indices> order;
  std::optional<Indices> count;
};

/// One emitter's shared buffers of records, one for each view, and what draws them.
class DrawLists {
 public:
  DrawLists(const render::Context& gl, const Recipe& recipe, const FileReader& read);

  /// Makes the view's list as large as the pool, before the acquire. Returns what to acquire.
  const interop::Shared& prepare(const interop::Interop& interop, unsigned view_id, const Pool& pool);
  /// Culls, sorts if the blend needs it, and writes the records and their count.
  void write(compute::Queue& queue, const interop::Held& held, unsigned view_id,
             const GuardedFrustum& frustum, Pool& pool, const Round& round, const ViewInputs* collision_view,
             Toolbox& toolbox, ListScratch& scratch);
  void paint(const Canvas& canvas, unsigned view_id, const Emitter& emitter) const;

  /// Null if the view has no list yet.
  const render::RawBuffer* buffer(unsigned view_id) const;
  void forget_view(unsigned view_id) { lists_.erase(view_id); }

 private:
  struct List {
    render::Buffer<std::byte> records;
    interop::SharedBuffer<std::byte> shared;
  };

  render::Context gl_;
  std::optional<Painter> painter_;  // none if the host draws
  std::map<unsigned, List> lists_;
};

}  // namespace baton
