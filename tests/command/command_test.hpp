#pragma once

#include <sstream>

#include <gmock/gmock.h>

#include <baton/core/files.hpp>

#include "command/image.hpp"
#include "command/process.hpp"
#include "support/glm_printing.hpp"
#include "support/scratch_folder.hpp"

namespace baton::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

/// A hundred particles in one place, which at time t is (t, 4t - t², 0). The view is 20 m high.
inline const std::string ball_scene = R"(
[camera]
position = [0, 0, 10]
target = [0, 0, 0]
fov = 90

[[emitter]]
name = "ball"
burst = [{ count = 100 }]
lifetime = 100
velocity = [1, 4, 0]
color = [4, 2, 1]
force = [{ type = "gravity", acceleration = [0, -2, 0] }]
)";

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{text};
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

inline std::string replaced(std::string text, std::string_view old, std::string_view by) {
  return text.replace(text.find(old), old.size(), by);
}

/// Runs the real programs in an empty folder that holds ball.toml.
class CommandTest : public ::testing::Test {
 protected:
  CommandTest() { folder.write("ball.toml", ball_scene); }

  /// `line` is a program of ours and its arguments, between spaces.
  static std::vector<std::string> command(const std::string& line) {
    std::vector<std::string> words = split(line, ' ');
    words.front() = sibling(words.front());
    return words;
  }
  Outcome run(const std::string& line) const { return Process{command(line), launch}.wait(); }
  Outcome succeed(const std::string& line) const {
    Outcome outcome = run(line);
    EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome.out << outcome.err;
    return outcome;
  }

  /// The command ends with `status` and one line that holds `phrase`, and leaves no file behind.
  void expect_refusal(const std::string& line, int status, const std::string& phrase) const {
    SCOPED_TRACE(line);
    const std::vector<std::string> before = folder.names();
    const Outcome outcome = run(line);
    EXPECT_EQ(outcome.status, status);
    EXPECT_THAT(split(outcome.err, '\n'),
                ElementsAre(::testing::AllOf(::testing::StartsWith("baton: "), HasSubstr(phrase))));
    EXPECT_EQ(folder.names(), before);
  }

  Image png(std::string_view name) const { return Image::png(folder / name); }
  std::string text(std::string_view name) const { return read_file(folder / name); }

  const ScratchFolder folder;
  Launch launch{.folder = folder.path()};
};

}  // namespace baton::test
