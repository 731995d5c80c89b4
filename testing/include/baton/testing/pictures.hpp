#pragma once

#include <filesystem>

#include <glm/vec4.hpp>

#include <baton/render/texture.hpp>

namespace baton::test {

/// A texture's pixels as GL sees them, whatever its format, from the bottom row up. sRGB stays encoded, depth
/// is red, and integers are refused. Waits for GL.
std::vector<glm::vec4> read_back(const render::Texture& texture);

/// Whether `BATON_UPDATE_GOLDEN` is 1.
bool golden_update_requested();

/// How far a picture may be from its golden file.
struct GoldenOptions {
  unsigned tolerance = 2;                   ///< By how many of 255 steps a channel may differ.
  double outliers = 0;                      ///< The share of pixels that may differ by more, from 0 to 1.
  bool update = golden_update_requested();  ///< Writes the golden file instead, unless it matches.
  /// Where a failure leaves NAME.actual.png and NAME.difference.png. By default, beside the golden file.
  std::filesystem::path failure_folder = {};
};

/// The outcome of `compare_with_golden`.
struct Comparison {
  bool matches = false;
  std::string message;  ///< What differs and which files were written.
  std::size_t differing_pixels = 0;
  unsigned largest_difference = 0;

  explicit operator bool() const { return matches; }
};

/// Compares a 2D texture with a PNG file, alpha included. Float formats are taken as linear and are encoded
/// as sRGB. A missing file is a failure, and so is a NaN or a value outside 0 to 1, which a PNG could not
/// tell apart.
Comparison compare_with_golden(const render::Texture& texture, const std::filesystem::path& golden,
                               const GoldenOptions& options = {});

}  // namespace baton::test
