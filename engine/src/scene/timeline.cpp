#include <algorithm>

#include <baton/engine/settings.hpp>
#include <baton/engine/timeline.hpp>

#include "particles/ticks.hpp"
#include "scene/paths.hpp"
#include "scene/tracks.hpp"
#include "scene/validate.hpp"

namespace baton {

Timeline::Timeline(Engine& engine, const Scene& scene) : engine_{engine}, camera_{scene.camera} {
  Scene named = scene;
  name_emitters(named);
  validate(named);
  const std::vector<Block> chain_before = engine_.post().effects();
  effect_ = engine_.load(at_peak(named));
  try {
    std::vector<std::string> whole;
    for (const Setting& setting : scene.tracks.empty() ? std::vector<Setting>{} : settings_of(named))
      if (setting.is_whole) whole.push_back(setting.path());
    for (const Track& track : scene.tracks) add(track, std::ranges::count(whole, track.target) != 0);
  } catch (const Error&) {
    engine_.unload(effect_);
    if (!scene.post.empty()) engine_.post().replace(chain_before);
    throw;
  }
  camera_ = scene.camera;
  update();
  engine_.spawn(effect_);
  engine_.advance(0);
}

Timeline::~Timeline() {
  engine_.unload(effect_);
}

void Timeline::add(const Track& track, bool is_whole) {
  for (const Track::Key& key : track.keys) check_key(track, key, [&] { set(track.target, key.value); });
  engine_.advance(0);  // so that the trials do not pile up
  channels_.push_back({track, is_whole});
}

void Timeline::set(std::string_view path, const Value& value) {
  const auto [part, rest] = ScenePath{path};
  if (part == Part::camera) set_in_camera(camera_, rest, value);
  if (part == Part::emitter) engine_.set(effect_, rest, value);
  if (part == Part::post) engine_.post().set(rest, value);
}

// Between two good keys there can be a bad value, such as a direction of no length. The last good one holds.
bool Timeline::apply(double time) {
  const SceneCamera camera_before = camera_;
  bool changed_an_emitter = false;
  for (Channel& channel : channels_) {
    const double position = position_in(channel.track, time);
    if (std::exchange(channel.position, position) == position) continue;
    try {
      Value value = value_at(channel.track, position, channel.is_whole);
      set(channel.track.target, value);
      channel.value = std::move(value);
    } catch (const Error&) {
      continue;
    }
    changed_an_emitter |= ScenePath{channel.track.target}.part == Part::emitter;
  }
  if (camera_.position == camera_.target) camera_ = camera_before;
  return changed_an_emitter;
}

bool Timeline::update() {
  return apply(engine_.time());
}

void Timeline::seek(double time) {
  if (time >= 0 && time < engine_.time()) {
    apply(0);
    engine_.seek(0);
  }
  for (Ticks tick = first_tick + to_ticks(engine_.time()); drives_particles() && std::isfinite(time);) {
    tick = step_end(tick + 1);
    update();
    if (seconds_at(tick) >= time) break;
    engine_.seek(seconds_at(tick));
  }
  engine_.seek(time);
  if (update()) engine_.advance(0);
}

const Value* Timeline::tracked(std::string_view path) const {
  for (const Channel& channel : channels_)
    if (channel.track.target == path) return &channel.value;
  return nullptr;
}

bool Timeline::drives_particles() const {
  return std::ranges::any_of(channels_, [](const Channel& channel) {
    return ScenePath{channel.track.target}.part == Part::emitter;
  });
}

double Timeline::duration() const {
  double last = 0;
  for (const Channel& channel : channels_) last = std::max(last, channel.track.keys.back().time);
  return last;
}

}  // namespace baton
