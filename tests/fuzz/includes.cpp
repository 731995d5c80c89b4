#include <cstdlib>

#include <baton/core/error.hpp>

#include "directives.hpp"
#include "expansion.hpp"

baton::EmbeddedFiles baton::compute::kernel_library() {
  static constexpr std::array files{EmbeddedFile{"lib/x", "#include \"y\"\n"}, EmbeddedFile{"lib/y", "y\n"}};
  return {files};
}

// The input is a source and then the files a, b, c and d/a, with ~ between them. It is refused, or gives a
// text in which the driver finds nothing left to include, and every #if has its #endif.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace baton;
  std::map<std::filesystem::path, std::string> files;
  std::string_view rest{data, size};
  for (const char* name : {"source", "a", "b", "c", "d/a"}) {
    const std::string_view text = rest.substr(0, rest.find('~'));
    files[name] = text;
    rest.remove_prefix(std::min(text.size() + 1, rest.size()));
  }
  const auto read = [&](const std::filesystem::path& path) { return files.at(path); };

  std::string expanded;
  try {
    expanded = compute::expand({files["source"]}, {.read_file = read}).text;
  } catch (const Error&) {
    return 0;
  }
  int depth = 0;
  const std::string closed = expanded + "#end\n";
  const std::vector<compute::LogicalLine> lines = compute::logical_lines(closed);
  for (const compute::LogicalLine& line : lines) {
    if (line.directive.starts_with("if")) ++depth;
    if (line.directive == "include" || (line.directive == "endif" && --depth < 0)) std::abort();
  }
  if (depth != 0 || lines.back().directive != "end") std::abort();
  compute::relocate_log("<kernel>:9:1: error", expanded);
  return 0;
}
