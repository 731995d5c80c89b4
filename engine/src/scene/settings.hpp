#pragma once

#include <baton/engine/settings.hpp>

namespace baton {

/// An emitter's own keys and its bursts', with no modifier's.
std::vector<Setting> plain_settings_of(const Emitter& emitter);

}  // namespace baton
