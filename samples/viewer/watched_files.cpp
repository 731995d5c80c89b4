#include "watched_files.hpp"

#include <baton/compute/program.hpp>

namespace baton::viewer {

WatchedFiles::Stamp WatchedFiles::stamp_of(const std::filesystem::path& file) {
  std::error_code ignored;  // a missing file has a stamp of its own
  return {std::filesystem::last_write_time(file, ignored), std::filesystem::file_size(file, ignored)};
}

FileReader WatchedFiles::reader() {
  return [this](const std::filesystem::path& file) {
    read_.try_emplace(file, stamp_of(file));
    return read_file(file);
  };
}

bool WatchedFiles::have_changed() {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_) return false;
  next_look_ = now + std::chrono::milliseconds{200};
  Stamps seen = read_;
  for (auto& [file, stamp] : seen) stamp = stamp_of(file);
  return std::exchange(last_seen_, seen) == seen && seen != read_;
}

void WatchedFiles::start_again() {
  read_.clear();
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry{compute::kernel_folder(), error}, end;
       !error && entry != end; entry.increment(error))
    if (entry->path().extension() == ".cl" || entry->path().extension() == ".h")
      read_.emplace(entry->path(), stamp_of(entry->path()));
}

}  // namespace baton::viewer
