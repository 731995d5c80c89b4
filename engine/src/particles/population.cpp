#include "particles/population.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "particles/ticks.hpp"
#include "scene/place.hpp"
#include "scene/validate.hpp"

namespace baton {
namespace {

constexpr double step_seconds = ticks_per_step / ticks_per_second;
// What `capacity` assumes where the scene cannot know: how fast an emitter moves, and how much the host
// emits.
constexpr double assumed_speed = 10;
constexpr double room_for_emit = 4096;

double longest_life(const Emitter& emitter) {
  return std::max(static_cast<double>(to_ticks(emitter.lifetime.max)) / ticks_per_second, step_seconds);
}

double most_burst_births(const Emitter& emitter, double seconds) {
  if (emitter.loop) {
    double per_loop = 0;
    for (const Burst& burst : emitter.bursts) per_loop += burst.count;
    return per_loop * std::ceil(seconds / emitter.duration);
  }
  std::vector<std::pair<double, double>> bursts;
  bursts.reserve(emitter.bursts.size());
  for (const Burst& burst : emitter.bursts) bursts.emplace_back(burst.time, burst.count);
  std::ranges::sort(bursts);
  double most = 0;
  double within = 0;
  auto oldest = bursts.begin();
  for (const auto& [time, count] : bursts) {
    for (; time - oldest->first > seconds; ++oldest) within -= oldest->second;
    within += count;
    most = std::max(most, within);
  }
  return most;
}

// In any span of `seconds`.
double most_births(const Scene& scene, const Emitter& emitter, double seconds) {
  const std::optional<std::size_t> parent_index = parent_of(scene, emitter);
  if (!parent_index) {
    const double flowing =
        emitter.duration == 0 || emitter.loop ? seconds : std::min(seconds, emitter.duration);
    const double births =
        std::ceil((emitter.rate + emitter.rate_over_distance * assumed_speed) * flowing - 1e-6) +
        most_burst_births(emitter, seconds);
    return births > 0 ? births
                      : std::max<double>(emitter.capacity, emitter.capacity == 0 ? room_for_emit : 0);
  }
  // A step's births are in the order of their parents and not of time, which costs a step at each end.
  const Emitter& parent = scene.emitters[*parent_index];
  const double span = seconds + 2 * step_seconds;
  if (emitter.on == Trigger::birth) return emitter.count * most_births(scene, parent, span);
  if (emitter.on == Trigger::trail)
    return emitter.count * most_alive(scene, parent) * std::ceil(span / step_seconds);
  return emitter.count * most_births(scene, parent, span + longest_life(parent));
}

}  // namespace

double most_alive(const Scene& scene, const Emitter& emitter) {
  const double needed = most_births(scene, emitter, longest_life(emitter));
  return emitter.capacity == 0 ? needed : std::min<double>(needed, emitter.capacity);
}

std::uint32_t ring_capacity(const Scene& scene, const Emitter& emitter) {
  const double slots = emitter.capacity != 0 ? emitter.capacity : most_alive(scene, emitter);
  if (slots > largest_ring)
    Place{emitter.origin, emitter.parent.empty() ? "rate" : "count"}.fail(
        ErrorCode::out_of_memory,
        fmt::format("makes {:g} particles at once, past the limit of {:g}", slots, largest_ring),
        "lower it, or set a 'capacity'");
  // A ribbon's strand is every Nth slot, all the way round.
  return static_cast<std::uint32_t>(std::ceil(slots / emitter.strands)) * emitter.strands;
}

}  // namespace baton
