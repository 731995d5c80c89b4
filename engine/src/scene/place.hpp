#pragma once

#include <span>

#include <baton/core/error.hpp>
#include <baton/core/files.hpp>
#include <baton/engine/parameter.hpp>

namespace baton {

/// One key of one part of a scene, for saying what is wrong with it.
struct Place {
  const Origin& origin;
  std::string_view key;

  /// Throws "file:line: 'key' problem; advice": `malformed_file`, or `invalid_argument` if there is no file.
  [[noreturn]] void fail(std::string_view problem, std::string_view advice = {}) const;
  [[noreturn]] void fail(ErrorCode code, std::string_view problem, std::string_view advice = {}) const;
  /// For a key that is not among `known`.
  [[noreturn]] void fail_unknown(std::span<const std::string_view> known) const;
  /// The index of `name` among `known`, or an error that lists them.
  std::size_t choose(std::string_view name, std::span<const std::string_view> known) const;
  /// Relative to the scene's file.
  std::filesystem::path resolve(const std::string& path) const;
};

/// Reads and decodes the file that a key names. A failure gives the key's place as well as the file's.
template <class Load>
auto load_named_file(const Place& place, const std::filesystem::path& file, const FileReader& read,
                     const Load& load) {
  try {
    return load(read(file), file.string());
  } catch (const Error& error) {
    place.fail(error.code(), std::string{"cannot be loaded: "} + error.what());
  }
}

/// The names of some objects, for `Place::choose` and `fail_unknown`.
template <class Objects, class Projection = std::identity>
std::vector<std::string_view> names_of(const Objects& objects, Projection name = {}) {
  std::vector<std::string_view> names;
  names.reserve(std::size(objects));
  for (const auto& object : objects) names.emplace_back(std::invoke(name, object));
  return names;
}

}  // namespace baton
