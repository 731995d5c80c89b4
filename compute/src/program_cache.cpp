#include "program_cache.hpp"

#include <cstdlib>

#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <fmt/core.h>

#include "handles.hpp"
#include "package.hpp"

namespace baton::compute {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view extension = ".baton-program";

// A binary is native code, so it is taken only from a folder that nobody else can write to.
void prepare_private_folder(const fs::path& folder) {
#ifdef _WIN32
  fs::create_directories(folder);
#else
  const fs::path leaf = folder.has_filename() ? folder : folder.parent_path();
  if (leaf.has_parent_path()) fs::create_directories(leaf.parent_path());
  mkdir(leaf.c_str(), S_IRWXU);
  struct stat found{};
  if (stat(leaf.c_str(), &found) != 0 || !S_ISDIR(found.st_mode))
    throw Error{ErrorCode::file_unwritable, folder.string(), "cannot be made a folder"};
  if (found.st_uid != geteuid() || (found.st_mode & (S_IWGRP | S_IWOTH)) != 0)
    throw Error{ErrorCode::file_unwritable, folder.string(), "can be written by other users"};
#endif
}

// Another process may be trimming too, so a file can vanish at any point.
void trim(const CacheOptions& cache) {
  struct Stored {
    fs::file_time_type used;
    std::uint64_t size = 0;
    fs::path path;
  };
  std::vector<Stored> stored;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator{cache.folder}) {
    const Stored file{entry.last_write_time(error), entry.file_size(error), entry.path()};
    // A process that was killed while writing leaves its draft behind.
    const bool is_abandoned = file.path.filename().string().starts_with(".baton-") &&
                              file.path.extension() == ".tmp" &&
                              file.used < fs::file_time_type::clock::now() - std::chrono::hours{1};
    if (!error && is_abandoned) fs::remove(file.path, error);
    if (!error && file.path.extension() == extension) stored.push_back(file);
  }
  std::ranges::sort(stored, std::greater{}, &Stored::used);
  std::uint64_t total = 0;
  for (const Stored& file : stored) {
    total += file.size;
    if (total > cache.max_bytes) fs::remove(file.path, error);
  }
}

}  // namespace

fs::path default_cache_folder() {
  if (const char* chosen = std::getenv("BATON_CACHE_DIR")) return chosen;
  for (const auto& [variable, below] :
       {std::pair{"XDG_CACHE_HOME", "baton"}, {"LOCALAPPDATA", "baton"}, {"HOME", ".cache/baton"}})
    if (const char* base = std::getenv(variable); base != nullptr && fs::path{base}.is_absolute())
      return fs::path{base} / below;
  return {};
}

CacheEntry::CacheEntry(const BuildTarget& target, const TranslationUnit& unit) : target_{target} {
  const fs::path& folder = target.context.options().cache.folder;
  if (folder.empty()) return;
  std::string ingredients = digest(unit.text) + digest(unit.flags);
  for (const Device& device : target.devices) ingredients += digest(device_identity(device));
  key_ = digest(ingredients);
  try {
    prepare_private_folder(folder);
    file_ = folder / (key_ + std::string{extension});
  } catch (const std::runtime_error& error) {
    report(error);
  }
}

std::optional<Program::State> CacheEntry::load(const std::string& label) const {
  std::error_code ignored;
  if (!fs::is_regular_file(file_, ignored)) return std::nullopt;
  try {
    const std::string bytes = read_file(file_);
    if (!bytes.starts_with(key_))
      throw Error{ErrorCode::malformed_file, label, "its file is of another program"};
    Program::State program = unpack(target_, std::string_view{bytes}.substr(key_.size()), label);
    fs::last_write_time(file_, fs::file_time_type::clock::now(), ignored);
    program.is_from_cache = true;
    return program;
  } catch (const std::runtime_error& error) {
    report(error);
    return std::nullopt;
  }
}

void CacheEntry::store(const Program::State& program) const {
  if (file_.empty()) return;
  try {
    const CacheOptions& cache = target_.context.options().cache;
    if (const std::string bytes = key_ + pack(program); bytes.size() <= cache.max_bytes)
      write_file(file_, bytes);
    trim(cache);
  } catch (const std::runtime_error& error) {
    report(error);
  }
}

void CacheEntry::report(const std::exception& error) const {
  log_to(target_.context, LogLevel::info, fmt::format("the program cache was passed over: {}", error.what()));
}

}  // namespace baton::compute
