#include "scene/place.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <baton/core/spelling.hpp>

namespace baton {

void Place::fail(std::string_view problem, std::string_view advice) const {
  fail(origin.file.empty() ? ErrorCode::invalid_argument : ErrorCode::malformed_file, problem, advice);
}

void Place::fail(ErrorCode code, std::string_view problem, std::string_view advice) const {
  const auto line = origin.key_lines.find(key);
  const std::string subject = origin.file.empty()
                                  ? "scene"
                                  : fmt::format("{}:{}", origin.file.string(),
                                                line == origin.key_lines.end() ? origin.line : line->second);
  throw Error{code, subject, fmt::format("'{}' {}", key, problem), advice};
}

void Place::fail_unknown(std::span<const std::string_view> known) const {
  fail("is not a key here",
       known.empty() ? "" : fmt::format("the nearest is '{}'", nearest_name(key, known)));
}

std::size_t Place::choose(std::string_view name, std::span<const std::string_view> known) const {
  const auto found = std::ranges::find(known, name);
  if (found != known.end()) return found - known.begin();
  fail(fmt::format("cannot be \"{}\"", name),
       known.empty()
           ? "there are none to choose from"
           : fmt::format("the nearest is \"{}\", of: {}", nearest_name(name, known), fmt::join(known, ", ")));
}

std::filesystem::path Place::resolve(const std::string& path) const {
  // Windows editors write backslashes, and no asset has one in its name.
  std::u8string portable{path.begin(), path.end()};
  std::ranges::replace(portable, u8'\\', u8'/');
  return origin.file.parent_path() / portable;
}

}  // namespace baton
