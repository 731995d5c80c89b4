#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace baton::compute {

/// One line as the preprocessor sees it: continuations and block comments do not end it.
struct LogicalLine {
  std::string_view text;  ///< With its last newline.
  int number = 0;         ///< Of its first physical line.
  int next_number = 0;
  std::string directive;  ///< "include" for `# include "a.cl"`; empty for code.
  std::string operand;    ///< What follows the directive, without comments.
  bool leaves_comment_open = false;
};

/// Drops a byte-order mark and makes every line end in LF. Throws `malformed_file` for UTF-16.
std::string normalize_source(std::string_view bytes, std::string_view file);

std::vector<LogicalLine> logical_lines(std::string_view normalized);

/// NVIDIA's log ignores `#line` and counts the lines of `text`, as in "<kernel>:28". This puts the files and
/// lines back.
std::string relocate_log(std::string_view log, std::string_view text);

}  // namespace baton::compute
