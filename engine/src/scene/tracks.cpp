#include "scene/tracks.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "particles/ticks.hpp"
#include "scene/keys.hpp"
#include "scene/paths.hpp"
#include "scene/settings.hpp"

namespace baton {
namespace {

constexpr std::size_t most_tracks = 1024;
constexpr std::size_t most_track_keys = 20'000;

bool has_same_shape(const Value& a, const Value& b) {
  const auto* list = std::get_if<Value::List>(&a.data);
  return a.data.index() == b.data.index() &&
         (list == nullptr || std::ranges::equal(*list, std::get<Value::List>(b.data), has_same_shape));
}

void check_key_order(const Track& track) {
  const Place place{track.origin, "keys"};
  if (track.keys.empty() || track.keys.size() > most_track_keys)
    place.fail(fmt::format("must have 1 to {} entries, not {}", most_track_keys, track.keys.size()));
  double before = -1;
  for (const Track::Key& key : track.keys) {
    if (std::isnan(key.time) || key.time < 0 || key.time > seconds_limits.max || key.time <= before)
      place.fail(fmt::format("has the time {}", key.time), "times are in seconds, and rise from 0");
    if (track.ease != Ease::step && !has_same_shape(key.value, track.keys.front().value))
      place.fail(fmt::format("has another kind of value at {} s than at first", key.time),
                 "write each with as many numbers");
    before = key.time;
  }
}

// The values before, at the start of, at the end of and after a span between keys.
using Neighbours = std::array<const Value*, 4>;

template <class Mix>
Value blended(const Neighbours& values, const Mix& mix) {
  if (std::holds_alternative<double>(values[1]->data)) {
    glm::dvec4 numbers{};
    for (int i = 0; i < 4; ++i) numbers[i] = std::get<double>(values.at(i)->data);
    return mix(numbers);
  }
  Value result = *values[1];
  auto* list = std::get_if<Value::List>(&result.data);
  for (std::size_t item = 0; list && item < list->size(); ++item) {
    Neighbours items{};
    for (int i = 0; i < 4; ++i) items.at(i) = &std::get<Value::List>(values.at(i)->data)[item];
    (*list)[item] = blended(items, mix);
  }
  return result;
}

// Fritsch and Butland's harmonic mean, which keeps a cubic between its keys.
double tangent(double slope_before, double slope_after) {
  return slope_before * slope_after <= 0 ? 0 : 2 * slope_before * slope_after / (slope_before + slope_after);
}

double last_number(const Value& value) {
  const auto* list = std::get_if<Value::List>(&value.data);
  if (list && !list->empty()) return last_number(list->back());
  const auto* number = std::get_if<double>(&value.data);
  return number ? *number : 0;
}

}  // namespace

void decode(const Value& value, std::vector<Track::Key>& out, const Place& place) {
  constexpr std::string_view shape = "must be a list of [time, value] pairs";
  const auto* list = std::get_if<Value::List>(&value.data);
  if (!list) place.fail(shape);
  for (const Value& item : *list) {
    const auto* pair = std::get_if<Value::List>(&item.data);
    if (!pair || pair->size() != 2 || !std::holds_alternative<double>(pair->front().data)) place.fail(shape);
    out.push_back({std::get<double>(pair->front().data), pair->back()});
  }
}

void check_key(const Track& track, const Track::Key& key, const std::function<void()>& use) {
  try {
    use();
  } catch (const Error& error) {
    std::string_view problem = error.what();
    if (error.subject() == "scene") problem.remove_prefix(std::string_view{"scene: "}.size());
    Place{track.origin, "target"}.fail(
        fmt::format("\"{}\" cannot take its key at {} s: {}", track.target, key.time, problem));
  }
}

void validate_tracks(const Scene& scene) {
  if (scene.tracks.empty()) return;
  if (scene.tracks.size() > most_tracks)
    Place{scene.origin, "track"}.fail(fmt::format("has more than {} entries", most_tracks));
  Scene trial = scene;
  for (const Track& track : scene.tracks) {
    if (&*std::ranges::find(scene.tracks, track.target, &Track::target) != &track)
      Place{track.origin, "target"}.fail(fmt::format("\"{}\" has an earlier track", track.target));
    check_key_order(track);
    for (const Track::Key& key : track.keys)
      check_key(track, key, [&] { set(trial, track.target, key.value); });
  }
}

double position_in(const Track& track, double time) {
  // The engine's clock may stop a tick short of a key that a frame is meant to land on.
  constexpr double slack = 1 / ticks_per_second;
  const std::vector<Track::Key>& keys = track.keys;
  if (const double period = keys.back().time; track.loop && period > 0)
    time -= period * std::floor((time + slack) / period);
  const auto next = std::ranges::upper_bound(keys, time + slack, {}, &Track::Key::time);
  if (next == keys.begin()) return 0;
  const auto index = static_cast<double>(next - keys.begin() - 1);
  if (next == keys.end() || track.ease == Ease::step) return index;
  return index + std::max(time - next[-1].time, 0.0) / (next->time - next[-1].time);
}

Value value_at(const Track& track, double position, bool is_whole) {
  const std::vector<Track::Key>& keys = track.keys;
  const auto from = static_cast<std::size_t>(position);
  const double t = position - static_cast<double>(from);
  if (t == 0) return keys[from].value;

  // A track that loops takes its neighbours from across the seam. Any other starts and ends at rest.
  const std::size_t spans = keys.size() - 1;
  const std::size_t before = (from + spans - 1) % spans;
  const std::size_t after = (from + 1) % spans;
  const auto seconds = [&](std::size_t span) { return keys[span + 1].time - keys[span].time; };
  const double weight_before = track.loop || from > 0 ? seconds(from) / seconds(before) : 0;
  const double weight_after = track.loop || after > 0 ? seconds(from) / seconds(after) : 0;
  return blended({&keys[before].value, &keys[from].value, &keys[from + 1].value, &keys[after + 1].value},
                 [&](glm::dvec4 v) {
                   const double rise = v[2] - v[1];
                   double number = v[1] + rise * t;
                   if (track.ease == Ease::smooth)
                     number += t * (1 - t) *
                               ((1 - t) * (tangent((v[1] - v[0]) * weight_before, rise) - rise) -
                                t * (tangent(rise, (v[3] - v[2]) * weight_after) - rise));
                   return is_whole ? std::round(number) : number;
                 });
}

Scene at_peak(Scene scene) {
  constexpr std::array<std::string_view, 4> sizing{"rate", "rate_over_distance", "lifetime", "count"};
  for (const Track& track : scene.tracks) {
    const std::string_view key = std::string_view{track.target}.substr(track.target.rfind('.') + 1);
    if (std::ranges::count(sizing, key) == 0) continue;
    const auto height = [](const Track::Key& each) { return last_number(each.value); };
    set(scene, track.target, std::ranges::max_element(track.keys, {}, height)->value);
  }
  return scene;
}

void change_with_tracks(Scene& scene, Emitter& emitter, const std::function<void(Emitter&)>& change) {
  const std::vector<Setting> plain =
      scene.tracks.empty() ? std::vector<Setting>{} : plain_settings_of(emitter);
  for (std::size_t index = 0; index < plain.size(); ++index) {
    const auto track = std::ranges::find(scene.tracks, plain[index].path(), &Track::target);
    if (track == scene.tracks.end()) continue;
    for (Track::Key& key : track->keys) {
      Emitter keyed = emitter;
      set_in_emitter(keyed, std::string_view{track->target}.substr(plain[index].part.size() + 1), key.value);
      change(keyed);
      key.value = plain_settings_of(keyed)[index].value;
    }
  }
  change(emitter);
}

}  // namespace baton
