#include "support/scratch_folder.hpp"

#include <algorithm>
#include <fstream>
#include <random>

namespace baton::test {

namespace fs = std::filesystem;

ScratchFolder::ScratchFolder()
    : path_{fs::temp_directory_path() / ("baton tést " + std::to_string(std::random_device{}()))} {
  fs::create_directory(path_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path ScratchFolder::write(std::string_view name, std::string_view text) const {
  fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream{file, std::ios::binary} << text;
  return file;
}

std::vector<std::string> ScratchFolder::names() const {
  std::vector<std::string> found;
  for (const fs::directory_entry& entry : fs::directory_iterator{path_})
    found.push_back(entry.path().filename().string());
  std::ranges::sort(found);
  return found;
}

}  // namespace baton::test
