#pragma once

#include "particles/recipe.hpp"

namespace baton {

/// Chooses what the emitter's records hold, sets `recipe.record`, and returns the OpenCL that writes one.
/// `custom` are the attributes that its modifiers add.
std::string lay_out_record(Recipe& recipe, const std::vector<Attribute>& custom);

/// The OpenCL for float `index` of a value that has `floats` of them.
std::string component(const std::string& value, unsigned floats, unsigned index);

}  // namespace baton
