#include "expansion.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include <baton/core/error.hpp>

#include "compiler.hpp"
#include "directives.hpp"
#include "source_files.hpp"

namespace baton::compute {
namespace {

constexpr std::size_t largest_text = std::size_t{64} << 20;
constexpr std::size_t deepest_include = 200;

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char letter : text) {
    if (letter == '"' || letter == '\\' || letter == '?') literal += '\\';
    literal += letter == '\n' || letter == '\r' ? ' ' : letter;
  }
  return literal + '"';
}

// Empty unless the operand is "name" or <name>.
std::string_view included_name(std::string_view operand) {
  const bool enclosed = (operand.starts_with('"') && operand.ends_with('"')) ||
                        (operand.starts_with('<') && operand.ends_with('>'));
  return enclosed && operand.size() > 2 ? operand.substr(1, operand.size() - 2) : std::string_view{};
}

// The `#ifndef` of an include guard around the whole file, if there is one.
const LogicalLine* find_guard(const std::vector<LogicalLine>& lines) {
  std::vector<const LogicalLine*> directives;
  for (const LogicalLine& line : lines)
    if (!line.directive.empty() && line.directive != "pragma") directives.push_back(&line);
  if (directives.size() < 3 || directives[0]->directive != "ifndef" || directives[1]->directive != "define" ||
      directives[0]->operand != directives[1]->operand)
    return nullptr;
  int depth = 0;
  for (const LogicalLine* line : directives) {
    if (line->directive.starts_with("if")) ++depth;
    if (depth == 1 && line->directive.starts_with("el")) return nullptr;
    if (line->directive == "endif" && --depth == 0)
      return line == directives.back() ? directives[0] : nullptr;
  }
  return nullptr;
}

// Only the compiler knows which branches of an #if count. So a file is written out wherever it is not sure to
// have been seen, under a guard of its own, and a fault inside a branch is left to the compiler as an #error.
class Expander {
 public:
  Expander(const ProgramOptions& options, std::string& out) : options_{options}, out_{out} {}

  void add_once(const SourceFile& file) {
    Seen& seen = seen_.try_emplace(file.identity, Seen{seen_.size(), {}}).first->second;
    const auto encloses_this = [&](const Branches& earlier) {
      return std::ranges::mismatch(earlier, branches_).in1 == earlier.end();
    };
    if (std::ranges::any_of(seen.under, encloses_this)) return;
    seen.under.push_back(branches_);
    out_ += fmt::format("#ifndef BATON_FILE_{0}\n#define BATON_FILE_{0}\n", seen.number);
    add(file);
    out_ += "#endif\n";
  }

  void add(const SourceFile& file) {
    const std::string text = normalize_source(file.bytes, file.name);
    if (out_.size() + text.size() > largest_text)
      throw Error{ErrorCode::build_failed, file.name, "the source is past 64 MiB with its includes"};
    const std::vector<LogicalLine> lines = logical_lines(text);
    // It would run on into the file that includes this one.
    if (lines.back().leaves_comment_open)
      throw Error{ErrorCode::build_failed, place(file, lines.back().number), "/* has no */"};
    const LogicalLine* const guard = find_guard(lines);
    const std::size_t outer_depth = branches_.size();
    std::vector<int> open_conditions;
    open_files_.push_back(&file);
    mark_line(file, 1);
    for (const LogicalLine& line : lines) {
      if (line.directive == "include") {
        include(file, line);
      } else if (line.directive != "pragma" || line.operand != "once") {
        out_ += line.text;
        if (line.directive.starts_with("if")) {
          open_conditions.push_back(line.number);
          if (&line != guard) branches_.push_back(++last_branch_);
        }
        if (!ends_branch(file, line, outer_depth, open_conditions)) continue;
      }
      // A branch that is skipped hides the line marks in it.
      mark_line(file, line.next_number);
    }
    if (!open_conditions.empty())
      throw Error{ErrorCode::build_failed, place(file, open_conditions.back()), "#if has no #endif"};
    open_files_.pop_back();
  }

 private:
  using Branches = std::vector<int>;
  struct Seen {
    std::size_t number = 0;
    std::vector<Branches> under;
  };

  static std::string place(const SourceFile& file, int line) { return fmt::format("{}:{}", file.name, line); }

  void mark_line(const SourceFile& file, int number) {
    out_ += fmt::format("#line {} {}\n", number, string_literal(file.name));
  }

  bool ends_branch(const SourceFile& file, const LogicalLine& line, std::size_t outer_depth,
                   std::vector<int>& open_conditions) {
    const bool closes = line.directive == "endif";
    if (!closes && !line.directive.starts_with("el")) return false;
    if (open_conditions.empty())
      throw Error{ErrorCode::build_failed, place(file, line.number), '#' + line.directive + " has no #if"};
    if (branches_.size() > outer_depth) branches_.pop_back();
    if (closes) {
      open_conditions.pop_back();
    } else {
      branches_.push_back(++last_branch_);
    }
    return true;
  }

  void include(const SourceFile& includer, const LogicalLine& line) {
    const auto fault = [&](const std::string& problem) {
      if (branches_.empty()) throw Error{ErrorCode::build_failed, place(includer, line.number), problem};
      out_ += fmt::format("#error {}\n", string_literal(problem));
    };
    if (open_files_.size() > deepest_include)
      throw Error{ErrorCode::build_failed, place(includer, line.number),
                  fmt::format("includes are nested more than {} deep", deepest_include)};
    const std::string_view name = included_name(line.operand);
    const std::optional<SourceFile> file =
        name.empty() ? std::nullopt : find_include(name, includer, options_);
    if (!file) {
      fault(name.empty() ? "#include takes a file name in quotes" : fmt::format("cannot find '{}'", name));
      return;
    }
    std::string cycle;
    for (const SourceFile* open : open_files_)
      if (!cycle.empty() || open->identity == file->identity) cycle += open->name + " -> ";
    if (cycle.empty()) {
      add_once(*file);
    } else {
      fault("the includes form a cycle: " + cycle + file->name);
    }
  }

  const ProgramOptions& options_;
  std::string& out_;
  std::map<std::string, Seen> seen_;
  std::vector<const SourceFile*> open_files_;
  Branches branches_;
  int last_branch_ = 0;
};

std::string define(const std::string& name, const std::string& body, std::string_view label) {
  constexpr std::string_view word = "ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz0123456789";
  const std::size_t end = name.find_first_not_of(word);
  const bool is_name = !name.empty() && end != 0 && (name.front() < '0' || name.front() > '9') &&
                       (end == std::string::npos || (name[end] == '(' && name.ends_with(')')));
  if (!is_name) throw Error{ErrorCode::invalid_argument, label, fmt::format("'{}' is no macro name", name)};
  std::string line = normalize_source(fmt::format("#define {} {}\n", name, body), label);
  // The second line shows that the macro neither spills over nor swallows what follows.
  const std::string trial = line + "#endif\n";
  const std::vector<LogicalLine> lines = logical_lines(trial);
  if (lines.back().directive != "endif" ||
      std::any_of(lines.begin() + 1, lines.end() - 1,
                  [](const LogicalLine& rest) { return rest.text != "\n"; }))
    throw Error{ErrorCode::invalid_argument, label, fmt::format("the macro {} runs past its line", name)};
  return line;
}

}  // namespace

TranslationUnit expand(const ProgramSource& source, const ProgramOptions& options) {
  TranslationUnit unit{"#line 1 \"defines\"\n", std::string{keep_signatures}};
  if (options.flags.find("-cl-std=") == std::string::npos) unit.flags += " -cl-std=CL1.2";
  if (!options.flags.empty()) unit.flags += ' ' + options.flags;
  for (const std::string& extension : options.extensions)
    unit.text += fmt::format("#pragma OPENCL EXTENSION {} : enable\n", extension);
  for (const auto& [name, body] : options.defines) unit.text += define(name, body, options.label);

  Expander expander{options, unit.text};
  expander.add({SourceFile::Home::text, "source", "", source.text});
  for (const std::filesystem::path& path : source.files) expander.add_once(open_source(path, options));
  return unit;
}

}  // namespace baton::compute
