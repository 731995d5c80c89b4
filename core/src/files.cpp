#include <array>
#include <cerrno>
#include <fstream>
#include <random>

#include <fmt/core.h>

#include <baton/core/error.hpp>
#include <baton/core/files.hpp>

namespace baton {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_file = std::size_t{1} << 30;

std::error_code last_error() {
  return {errno, std::generic_category()};
}

[[noreturn]] void fail_to_write(const fs::path& path, std::error_code cause) {
  throw Error{ErrorCode::file_unwritable, path.string(), "cannot be written: " + cause.message()};
}

std::error_code write_directly(const fs::path& path, std::string_view bytes) {
  std::ofstream file{path, std::ios::binary};
  file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  file.close();
  return file ? std::error_code{} : last_error();
}

bool is_device_or_pipe(const fs::path& path) {
  std::error_code ignored;
  return fs::is_other(path, ignored);
}

// A complete copy beside the file that it will replace, removed unless it is committed.
class Draft {
 public:
  Draft(const fs::path& path, std::string_view bytes) : path_{path} {
    std::error_code error;
    target_ = fs::weakly_canonical(path, error);
    if (error) fail_to_write(path, error);
    const fs::file_status existing = fs::status(target_, error);
    if (fs::is_directory(existing)) fail_to_write(path, std::make_error_code(std::errc::is_a_directory));
    // A rename would go around the file's own write protection.
    if (fs::exists(existing) && !std::ofstream{target_, std::ios::app}) fail_to_write(path, last_error());

    draft_ = target_.parent_path() / fmt::format(".baton-{:08x}.tmp", std::random_device{}());
    if (const std::error_code cause = write_directly(draft_, bytes)) {
      fs::remove(draft_, error);
      fail_to_write(path, cause);
    }
    if (fs::exists(existing)) fs::permissions(draft_, existing.permissions(), error);
  }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() {
    std::error_code ignored;
    fs::remove(draft_, ignored);
  }

  void commit() {
    std::error_code error;
    fs::rename(draft_, target_, error);
    if (error) fail_to_write(path_, error);
  }

 private:
  fs::path path_;
  fs::path target_;
  fs::path draft_;
};

}  // namespace

std::string read_file(const fs::path& path) {
  std::ifstream file{path, std::ios::binary};
  std::string bytes;
  const auto admit = [&](std::uintmax_t size) {
    if (size > largest_file) throw Error{ErrorCode::file_unreadable, path.string(), "is larger than 1 GiB"};
  };
  std::error_code has_no_size;  // as a pipe
  if (const std::uintmax_t size = fs::file_size(path, has_no_size); file && !has_no_size) {
    admit(size);
    bytes.reserve(size);
  }
  std::array<char, 65536> chunk{};
  while (file) {
    file.read(chunk.data(), chunk.size());
    admit(bytes.size() + file.gcount());
    bytes.append(chunk.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (!file.eof())
    throw Error{ErrorCode::file_unreadable, path.string(), "cannot be read: " + last_error().message()};
  return bytes;
}

void write_file(const fs::path& path, std::string_view bytes) {
  if (!is_device_or_pipe(path)) {
    Draft{path, bytes}.commit();
  } else if (const std::error_code cause = write_directly(path, bytes)) {
    fail_to_write(path, cause);
  }
}

void require_writable(const fs::path& path) {
  if (!is_device_or_pipe(path)) const Draft trial{path, {}};
}

}  // namespace baton
