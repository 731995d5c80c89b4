#include "particles/life_history.hpp"

#include <algorithm>

namespace baton {

void LifeHistory::forget_before(Ticks tick) {
  const auto kept =
      std::ranges::find_if(changes_, [&](const Change& change) { return change.until >= tick; });
  forgotten_ += kept - changes_.begin();
  changes_.erase(changes_.begin(), kept);
}

bool LifeHistory::write(Stream& stream) const {
  for (const auto& [lifetime, until] : changes_)
    stream.push(device::OlderLife{static_cast<float>(to_ticks(lifetime.min)),
                                  static_cast<float>(to_ticks(lifetime.max)),
                                  static_cast<std::uint32_t>(until), 0});
  return !changes_.empty();
}

void LifeHistory::describe(device::Batch& batch, std::uint32_t nth, std::size_t first) const {
  static_assert(sizeof(device::OlderLife) == Stream::unit);
  batch.older_life_count = static_cast<std::uint32_t>(end() - std::max(first, forgotten_));
  batch.older_lives =
      -static_cast<std::int32_t>(batch.older_life_count + nth * sizeof(device::Batch) / Stream::unit);
}

}  // namespace baton
