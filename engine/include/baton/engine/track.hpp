#pragma once

#include <baton/engine/parameter.hpp>

namespace baton {

/// How a track gets from one key to the next. `smooth` is a cubic that never overshoots its keys.
enum class Ease { linear, smooth, step };

/// Keyframes for one setting. A `Timeline` plays them.
struct Track {
  struct Key {
    double time = 0;  ///< In seconds, rising.
    Value value = {};
  };

  std::string target;  ///< A `Setting::path`.
  std::vector<Key> keys = {};
  Ease ease = Ease::linear;
  bool loop = false;  ///< Starts again at the time of the last key.
  Origin origin = {};
};

}  // namespace baton
