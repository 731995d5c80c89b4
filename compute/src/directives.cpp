#include "directives.hpp"

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <sstream>

#include <baton/core/error.hpp>

namespace baton::compute {
namespace {

constexpr std::string_view blanks = " \t\f\v";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

// Takes one logical line off the front of `rest`, and returns it with each comment as a space.
std::string take_code(std::string_view& rest, bool& leaves_comment_open) {
  std::string code;
  char quote = 0;
  bool in_line_comment = false;
  while (!rest.empty() && rest.front() != '\n') {
    std::size_t length = 1;
    if (rest.starts_with("\\\n")) {
      length = 2;
    } else if (in_line_comment || (quote == 0 && rest.starts_with("//"))) {
      in_line_comment = true;
    } else if (quote == 0 && rest.starts_with("/*")) {
      length = std::min(rest.find("*/", 2), rest.size()) + 2;
      leaves_comment_open = length > rest.size();
      code += ' ';
    } else {
      if (quote != 0 && rest.front() == '\\') length = 2;
      if (rest.front() == quote) {
        quote = 0;
      } else if (quote == 0 && (rest.front() == '"' || rest.front() == '\'')) {
        quote = rest.front();
      }
      code += rest.substr(0, length);
    }
    rest.remove_prefix(std::min(length, rest.size()));
  }
  if (!rest.empty()) rest.remove_prefix(1);
  return code;
}

// The "file:line" that the last `#line` before a physical line makes of it.
std::string place_of(int number, const std::vector<LogicalLine>& lines) {
  std::string file = "source";
  int shift = 0;
  for (const LogicalLine& line : lines) {
    if (line.next_number > number) break;
    std::istringstream mark{line.operand};
    if (int first = 0; line.directive == "line" && mark >> first) {
      shift = first - line.next_number;
      mark >> std::quoted(file);
    }
  }
  return file + ':' + std::to_string(number + shift);
}

}  // namespace

std::string relocate_log(std::string_view log, std::string_view text) {
  constexpr std::string_view tag = "<kernel>:";
  if (log.find(tag) == std::string_view::npos) return std::string{log};
  const std::vector<LogicalLine> lines = logical_lines(text);
  std::string relocated;
  for (std::size_t at = log.find(tag); at != std::string_view::npos; at = log.find(tag)) {
    relocated += log.substr(0, at);
    log.remove_prefix(at + tag.size());
    int number = 0;
    log.remove_prefix(std::from_chars(log.data(), log.data() + log.size(), number).ptr - log.data());
    relocated += number > 0 ? place_of(number, lines) : std::string{tag};
  }
  return relocated += log;
}

std::string normalize_source(std::string_view bytes, std::string_view file) {
  if (bytes.find('\0') != std::string_view::npos)
    throw Error{ErrorCode::malformed_file, file, "holds NUL bytes, as UTF-16 does", "save it as UTF-8"};
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  std::string text;
  text.reserve(bytes.size() + 1);
  for (std::size_t i = 0; i < bytes.size(); ++i)
    if (!bytes.substr(i).starts_with("\r\n")) text += bytes[i] == '\r' ? '\n' : bytes[i];
  if (!text.ends_with('\n')) text += '\n';
  // A last continuation would take in the line that follows the file.
  if (text.ends_with("\\\n")) text += '\n';
  return text;
}

std::vector<LogicalLine> logical_lines(std::string_view normalized) {
  std::vector<LogicalLine> lines;
  for (int number = 1; !normalized.empty(); number = lines.back().next_number) {
    const std::string_view before = normalized;
    bool leaves_comment_open = false;
    const std::string code = take_code(normalized, leaves_comment_open);
    LogicalLine& line = lines.emplace_back(before.substr(0, before.size() - normalized.size()), number);
    line.leaves_comment_open = leaves_comment_open;
    line.next_number = number + static_cast<int>(std::ranges::count(line.text, '\n'));
    if (!trimmed(code).starts_with('#')) continue;
    const std::string_view body = trimmed(trimmed(code).substr(1));
    line.directive = body.substr(0, body.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
    line.operand = trimmed(body.substr(line.directive.size()));
  }
  return lines;
}

}  // namespace baton::compute
