#pragma once

#include <chrono>
#include <map>

#include <baton/core/files.hpp>

namespace baton::viewer {

/// Notices changes to the files that were read through it, and to those under `BATON_KERNEL_DIR`.
class WatchedFiles {
 public:
  WatchedFiles() { start_again(); }
  WatchedFiles(const WatchedFiles&) = delete;
  WatchedFiles& operator=(const WatchedFiles&) = delete;

  /// A file that it fails to read is watched too.
  FileReader reader();
  /// True once a change has come to rest, since editors save in several steps. It looks five times a second.
  bool have_changed();
  /// Forgets what was read.
  void start_again();

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;
  using Stamps = std::map<std::filesystem::path, Stamp>;
  static Stamp stamp_of(const std::filesystem::path& file);

  Stamps read_;
  Stamps last_seen_;
  std::chrono::steady_clock::time_point next_look_;
};

}  // namespace baton::viewer
