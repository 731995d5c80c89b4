#pragma once

#include <baton/engine/engine.hpp>

namespace baton::test {

/// Waits for everything that an engine does behind a frame's back: every load in the background, and then
/// statistics and events. It throws what such a load met. The program links `baton::engine` itself.
inline void settle(Engine& engine) {
  engine.wait_until_ready();
  engine.wait_for_reports();
}

}  // namespace baton::test
