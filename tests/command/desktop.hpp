#pragma once

#include "command/image.hpp"
#include "command/process.hpp"

namespace baton::test {

/// An X display with no window manager, on which a test plays the user and the manager. It is `DISPLAY` if
/// that is such a one, so that nobody's desktop is taken over, and otherwise a private Xvfb.
class Desktop {
 public:
  Desktop();
  Desktop(const Desktop&) = delete;
  Desktop& operator=(const Desktop&) = delete;
  ~Desktop();

  /// For `DISPLAY`. Empty if there is none to be had.
  const std::string& name() const { return name_; }
  /// Looks for a visible window whose title starts so, and takes it for the calls below.
  bool find_window(std::string_view title_start);
  std::string title() const;
  Image capture() const;

  /// Letters, digits, punctuation without Shift, \b, \n, and \x1b for Esc.
  void type(std::string_view keys) const;
  void move_pointer(glm::ivec2 to) const;
  /// 1 is the left button, and 4 and 5 are the wheel.
  void button(unsigned number, bool is_down) const;
  void resize(glm::ivec2 size) const;
  void set_minimised(bool is_minimised) const;
  void close_window() const;

 private:
  struct Connection;
  std::optional<Process> server_;
  std::string name_;
  std::unique_ptr<Connection> x_;
};

}  // namespace baton::test
