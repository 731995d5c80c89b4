#include "source_files.hpp"

#include <baton/core/error.hpp>

namespace baton::compute {
namespace {

namespace fs = std::filesystem;

// Source is UTF-8 whatever the system's own encoding.
fs::path from_utf8(std::string_view text) {
  return std::u8string{text.begin(), text.end()};
}

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::optional<SourceFile> find_in_folder(const fs::path& path, const ProgramOptions& options) {
  if (!options.read_file) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored) ? std::optional{open_source(path, options)} : std::nullopt;
  }
  try {
    return open_source(path, options);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::optional<SourceFile> find_in_library(const fs::path& path) {
  const std::string name = to_utf8(path.lexically_normal());
  std::error_code ignored;
  if (const fs::path folder = kernel_folder(); !folder.empty() && fs::is_regular_file(folder / path, ignored))
    return SourceFile{SourceFile::Home::library, name, "library:" + name, read_file(folder / path)};
  const std::optional<std::string_view> text = kernel_library().find(name);
  if (!text) return std::nullopt;
  return SourceFile{SourceFile::Home::library, name, "library:" + name, std::string{*text}};
}

}  // namespace

fs::path kernel_folder() {
  const char* folder = std::getenv("BATON_KERNEL_DIR");
  return folder ? folder : "";
}

SourceFile open_source(const fs::path& path, const ProgramOptions& options) {
  if (!options.read_file) {
    std::string bytes = read_file(path);
    std::error_code error;
    const fs::path real = fs::canonical(path, error);
    return {SourceFile::Home::folder, to_utf8(path), to_utf8(error ? path : real), std::move(bytes)};
  }
  const fs::path normal = path.lexically_normal();
  try {
    return {SourceFile::Home::folder, to_utf8(normal), to_utf8(normal), options.read_file(normal)};
  } catch (const Error&) {
    throw;
  } catch (const std::exception& error) {
    throw Error{ErrorCode::file_unreadable, to_utf8(normal), error.what()};
  }
}

std::optional<SourceFile> find_include(std::string_view name, const SourceFile& includer,
                                       const ProgramOptions& options) {
  const fs::path path = from_utf8(name);
  const fs::path beside = from_utf8(includer.name).parent_path() / path;
  std::vector<fs::path> places;
  if (includer.home == SourceFile::Home::folder) places.push_back(beside);
  for (const fs::path& folder : options.include_folders) places.push_back(folder / path);
  // The working folder is no place to find code by accident, but the root of a host's archive is.
  if (options.read_file || path.is_absolute()) places.push_back(path);
  for (const fs::path& place : places)
    if (std::optional<SourceFile> found = find_in_folder(place, options)) return found;
  if (includer.home == SourceFile::Home::library)
    if (std::optional<SourceFile> found = find_in_library(beside)) return found;
  return find_in_library(path);
}

}  // namespace baton::compute
