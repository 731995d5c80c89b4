#pragma once

#include <baton/engine/settings.hpp>

namespace baton::viewer {

/// Shows the widgets that suit a setting's kind. True if the user changed `value`.
bool edit_value(const Setting& setting, Value& value);

}  // namespace baton::viewer
