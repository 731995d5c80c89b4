#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace baton {

/// Gives a file's bytes, or throws. A host supplies its own to load from an archive or from memory.
using FileReader = std::function<std::string(const std::filesystem::path&)>;

/// The default `FileReader`. Throws `file_unreadable`, also for a file of more than 1 GiB.
std::string read_file(const std::filesystem::path& path);

/// Writes the whole file or, throwing `file_unwritable`, leaves what was there untouched.
/// A link is followed, and a device or pipe is written directly.
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// Throws what `write_file` would for a place that cannot be written, so that long work need not start.
void require_writable(const std::filesystem::path& path);

}  // namespace baton
