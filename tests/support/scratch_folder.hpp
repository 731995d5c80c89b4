#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace baton::test {

/// An empty folder that is removed with its contents. Its name has a space and an accent, as users' folders
/// do.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }
  /// Creates a file, and the folders above it.
  std::filesystem::path write(std::string_view name, std::string_view text) const;
  /// The names directly inside, sorted.
  std::vector<std::string> names() const;

 private:
  std::filesystem::path path_;
};

}  // namespace baton::test
