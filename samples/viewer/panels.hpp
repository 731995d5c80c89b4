#pragma once

#include "live_scene.hpp"
#include "timing_graph.hpp"

namespace baton::viewer {

/// What the overlay shows: timings and settings at the left, the timeline at the bottom, messages at the top.
class Panels {
 public:
  void show(LiveScene& scene);

  bool is_visible = true;  ///< An error shows regardless.
  bool wants_screenshot = false;
  std::string notice;
  TimingGraph timings;

 private:
  void show_status(LiveScene& scene) const;
  void show_transport(LiveScene& scene);

  double furthest_time_ = 0;
};

}  // namespace baton::viewer
