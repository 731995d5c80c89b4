#include "particles/draw_lists.hpp"

namespace baton {
namespace {

// The frustum is half as wide again, and then a metre wider on each side.
constexpr float spare_width = 1.5f;
constexpr float spare_metres = 1;
// A camera that has turned further needs a new order, even if it sees the same things.
constexpr float least_cosine = 0.9f;

glm::vec4 clip_row(const device::ViewConstants& view, int row) {
  return {view.to_clip[0][row], view.to_clip[1][row], view.to_clip[2][row], view.to_clip[3][row]};
}

}  // namespace

GuardedFrustum::GuardedFrustum(const device::ViewConstants& view) {
  for (int side = 0; side < 4; ++side) {
    const glm::vec4 plane =
        clip_row(view, 3) * spare_width + clip_row(view, side / 2) * (side % 2 == 0 ? 1.0f : -1.0f);
    culling_.planes[side] = plane / glm::length(glm::vec3{plane}) + glm::vec4{0, 0, 0, spare_metres};
  }
  culling_.depth_plane = view.depth_plane;
}

bool GuardedFrustum::contains(const device::ViewConstants& view) const {
  if (glm::dot(glm::normalize(glm::vec3{view.depth_plane}), glm::normalize(glm::vec3{culling_.depth_plane})) <
      least_cosine)
    return false;
  // The corners stay homogeneous, so those of an infinite far plane are directions.
  for (const float x : {-1.0f, 1.0f})
    for (const float y : {-1.0f, 1.0f})
      for (const float z : {view.lowest_z, 1.0f})
        for (const glm::vec4 plane : culling_.planes)
          if (glm::dot(plane, view.from_clip[0] * x + view.from_clip[1] * y + view.from_clip[2] * z +
                                  view.from_clip[3]) < 0)
            return false;
  return true;
}

DrawLists::DrawLists(const render::Context& gl, const Recipe& recipe, const FileReader& read) : gl_{gl} {
  if (recipe.emitter.draw != Draw::exported) painter_.emplace(gl, recipe, read);
}

const interop::Shared& DrawLists::prepare(const interop::Interop& interop, unsigned view_id,
                                          const Pool& pool) {
  const std::size_t bytes = Exported::records + pool.slots() * pool.recipe().record.stride;
  auto list = lists_.find(view_id);
  if (list == lists_.end() || list->second.records.size() < bytes) {
    interop.provide_storage();
    render::Buffer<std::byte> records{gl_,
                                      {.count = bytes, .shared = true, .label = pool.recipe().emitter.name}};
    auto shared = interop.bind(records, Access::write_only);
    list = lists_.insert_or_assign(view_id, List{std::move(records), std::move(shared)}).first;
  }
  return list->second.shared;
}

void DrawLists::write(compute::Queue& queue, const interop::Held& held, unsigned view_id,
                      const GuardedFrustum& frustum, Pool& pool, const Round& round,
                      const ViewInputs* collision_view, Toolbox& toolbox, ListScratch& scratch) {
  const compute::Buffer<std::byte>& list = held[lists_.at(view_id).shared];
  if (round.batches == 0) {
    queue.fill(list.slice(0, Exported::records), std::byte{});
    return;
  }
  const Emitter& emitter = pool.recipe().emitter;
  device::Culling culling = frustum.culling();
  culling.reach_per_size = painter_ ? painter_->reach() : 1;
  culling.reach_per_speed = emitter.stretch;
  culling.window = round.widest_window;
  culling.vertices_per_record = painter_ ? painter_->vertices_per_record() : emitter.export_vertices;

  const compute::Context& context = queue.context();
  const std::size_t candidates = std::size_t{round.widest_window} * round.batches;
  const Indices& keys = at_least(scratch.keys, context, pool.slots(), "draw keys");
  const Indices& order = at_least(scratch.order, context, pool.slots(), "draw order");
  const Indices& count = at_least(scratch.count, context, 1, "draw count");
  pool.mark_visible(queue, round, culling, keys, collision_view);
  toolbox.compactor().indices(queue, keys, order, count, candidates);
  if (emitter.blend == Blend::alpha) {
    const Indices& packed_keys = at_least(scratch.packed_keys, context, pool.slots(), "draw keys");
    toolbox.compactor().compact(queue, keys, packed_keys, count, candidates);
    toolbox.sorter().reserve(pool.slots());
    toolbox.sorter().sort(
        queue, packed_keys, order,
        {.count = compute::Count::on_device(count, candidates), .order = compute::SortOrder::descending});
  }
  pool.write_records(queue, round, culling, order, count, list, collision_view);
}

void DrawLists::paint(const Canvas& canvas, unsigned view_id, const Emitter& emitter) const {
  if (const render::RawBuffer* records = buffer(view_id); records && painter_)
    painter_->paint(canvas, emitter, *records);
}

const render::RawBuffer* DrawLists::buffer(unsigned view_id) const {
  const auto list = lists_.find(view_id);
  return list == lists_.end() ? nullptr : &list->second.records;
}

}  // namespace baton
