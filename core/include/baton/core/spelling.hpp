#pragma once

#include <span>
#include <string_view>

namespace baton {

/// The known name that takes the fewest edits to reach from `name`, for "did you mean" advice.
/// Empty when `known` is.
std::string_view nearest_name(std::string_view name, std::span<const std::string_view> known);

}  // namespace baton
