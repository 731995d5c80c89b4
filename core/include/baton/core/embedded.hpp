#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace baton {

/// A file that was built into the program.
struct EmbeddedFile {
  std::string_view name;  ///< Relative to the embedded folder, with forward slashes.
  std::string_view text;
};

/// A folder of source files that the build compiled into the program.
struct EmbeddedFiles {
  std::span<const EmbeddedFile> files;

  std::optional<std::string_view> find(std::string_view name) const {
    for (const EmbeddedFile& file : files)
      if (file.name == name) return file.text;
    return std::nullopt;
  }
};

}  // namespace baton
