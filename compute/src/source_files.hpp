#pragma once

#include <optional>

#include <baton/compute/program.hpp>

namespace baton::compute {

struct SourceFile {
  enum class Home { text, library, folder };

  Home home = Home::text;
  std::string name;      ///< For messages.
  std::string identity;  ///< The same however the file was reached.
  std::string bytes;
};

/// A file that was named by its path. Throws `file_unreadable`.
SourceFile open_source(const std::filesystem::path& path, const ProgramOptions& options);

/// The file that `#include "name"` means in `includer`.
std::optional<SourceFile> find_include(std::string_view name, const SourceFile& includer,
                                       const ProgramOptions& options);

}  // namespace baton::compute
