#pragma once

#include <string_view>

namespace baton::bench {

/// The effects as GLSL functions of a pixel, which use the hardware's filtering wherever it serves. They need
/// `SIZE`, `EXPOSURE`, `LUT_SIZE` and `WHOLE_ROW`, and read `source`, `glow` and `lut` on the first three
/// units.
std::string_view post_glsl();

}  // namespace baton::bench
