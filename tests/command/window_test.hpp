#pragma once

#include <thread>

#include "command/command_test.hpp"
#include "command/desktop.hpp"

namespace baton::test {

/// Runs a program in a real window.
class WindowTest : public CommandTest {
 protected:
  void SetUp() override {
    if (desktop.name().empty()) GTEST_SKIP() << "there is no Xvfb, and no display without a window manager";
    launch.variables = {{"DISPLAY", desktop.name()}, {"WAYLAND_DISPLAY", {}}};
  }

  void open(const std::string& line, std::string_view title) {
    program = std::make_unique<Process>(command(line), launch);
    await("its window", [&] { return desktop.find_window(title); });
  }

  /// Ends the test if `condition` does not come to hold while the program runs.
  void await(const std::string& what, const std::function<bool()>& condition) const {
    if (!eventually([&] { return program->has_ended() || condition(); }) || program->has_ended())
      throw std::runtime_error{"waited in vain for " + what + '\n' + program->out() + program->err()};
  }

  Desktop desktop;
  std::unique_ptr<Process> program;
};

}  // namespace baton::test
