#include <algorithm>
#include <cmath>

#include <baton/core/error.hpp>

#include "particles/population.hpp"
#include "scene/tracks.hpp"
#include "scene/validate.hpp"

namespace baton {

double splat_population(const Scene& scene) {
  Scene named = scene;
  name_emitters(named);
  validate(named);
  named = at_peak(named);
  double total = 0;
  for (const Emitter& emitter : named.emitters)
    if (emitter.draw == Draw::splat) total += most_alive(named, emitter);
  return total;
}

Scene with_density(Scene scene, double factor) {
  if (!std::isfinite(factor) || factor <= 0)
    throw Error{ErrorCode::invalid_argument, "density", "must be above 0"};
  const auto scale = [&](std::uint32_t& count) {
    if (count != 0)
      count = static_cast<std::uint32_t>(std::clamp(std::round(count * factor), 1.0, largest_ring));
  };
  const auto thin = [&](Emitter& emitter) {
    double achieved = factor;
    if (!emitter.parent.empty()) {
      const double before = emitter.count;
      scale(emitter.count);
      achieved = emitter.count / before;
    }
    emitter.rate *= factor;
    emitter.rate_over_distance *= factor;
    for (Burst& burst : emitter.bursts) scale(burst.count);
    scale(emitter.capacity);
    for (Gradient::Key& key : emitter.color.keys) key.value.a = static_cast<float>(key.value.a / achieved);
  };
  name_emitters(scene);
  for (Emitter& emitter : scene.emitters) {
    // A parent's number decides the shape of the effect, not its density.
    const bool is_parent = std::ranges::count(scene.emitters, emitter.name, &Emitter::parent) != 0;
    if (emitter.draw == Draw::splat && !is_parent) change_with_tracks(scene, emitter, thin);
  }
  return scene;
}

}  // namespace baton
