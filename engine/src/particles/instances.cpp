#include "particles/instances.hpp"

namespace baton {

void Playing::move_to(const Transform& transform) {
  const glm::quat turn = glm::normalize(transform.rotation);
  const glm::vec4 rotation{turn.x, turn.y, turn.z, turn.w};
  // Of the two quaternions for a rotation, the one that is the short way round.
  to = {{transform.position, transform.scale}, glm::dot(rotation, from.rotation) < 0 ? -rotation : rotation};
}

void Playing::cut_path() {
  if (from.position_and_scale != to.position_and_scale)
    for (Source& source : sources) source.unjoined = std::numeric_limits<std::uint32_t>::max();
  from = to;
}

Playing& Instances::add(std::uint32_t id) {
  if (free_rings_.empty()) free_rings_.push_back(static_cast<std::uint32_t>(all.size()));
  index_of_[id] = all.size();
  all.push_back({.id = id, .ring = free_rings_.back()});
  free_rings_.pop_back();
  return all.back();
}

void Instances::remove(std::uint32_t id) {
  Playing* gone = find(id);
  if (!gone) return;
  free_rings_.push_back(gone->ring);
  index_of_[all.back().id] = index_of_[id];
  std::swap(*gone, all.back());
  all.pop_back();
  index_of_.erase(id);
}

Playing* Instances::find(std::uint32_t id) {
  const auto found = index_of_.find(id);
  return found == index_of_.end() ? nullptr : &all[found->second];
}

}  // namespace baton
