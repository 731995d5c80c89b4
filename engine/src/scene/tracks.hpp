#pragma once

#include <baton/engine/scene.hpp>

#include "scene/place.hpp"

namespace baton {

/// Reads `[[time, value], ...]`.
void decode(const Value& value, std::vector<Track::Key>& out, const Place& place);
/// Throws at the first track that is wrong, as far as can be told without the types of its blocks.
void validate_tracks(const Scene& scene);
/// Runs `use`, and gives what it throws the place of the track and the time of its key.
void check_key(const Track& track, const Track::Key& key, const std::function<void()>& use);

/// Where `time` lies among a valid track's keys: 1.5 is half way from the second to the third.
double position_in(const Track& track, double time);
Value value_at(const Track& track, double position, bool is_whole);

/// The scene with each tracked key that decides a default capacity at its highest.
Scene at_peak(Scene scene);
/// Applies `change`, which alters only plain keys and bursts, to an emitter and to the keys of its tracks.
void change_with_tracks(Scene& scene, Emitter& emitter, const std::function<void(Emitter&)>& change);

}  // namespace baton
