#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace baton {

/// What went wrong, for a program to compare. The message is for people and may change.
enum class ErrorCode {
  invalid_argument,   ///< A value that no state of the program would make right.
  out_of_range,       ///< An offset, count or region that leaves its object.
  unsupported,        ///< The device or driver lacks the format or feature.
  out_of_memory,      ///< An allocation is past the device's limit, or failed.
  no_driver,          ///< No usable OpenGL or OpenCL driver, or no device that fits.
  no_display,         ///< A window was asked for and none can be opened.
  driver_failure,     ///< A driver call failed; the message keeps its number.
  gl_error,           ///< OpenGL's debug output reported an error.
  build_failed,       ///< A kernel or shader did not compile; the message holds the log.
  kernel_argument,    ///< A launch's arguments do not fit the kernel's signature.
  wrong_context,      ///< The object belongs to another context.
  not_current,        ///< The object's GL context is not current on this thread.
  route_unavailable,  ///< The route that was asked for cannot work here.
  not_acquired,       ///< OpenCL used a shared object outside the scope that holds it.
  already_acquired,   ///< A second acquire before the release.
  held_by_compute,    ///< OpenGL used an object while OpenCL holds it.
  access_denied,      ///< A read or write that the object's access flags forbid.
  file_unreadable,    ///< A file is missing or cannot be read.
  file_unwritable,    ///< A file cannot be written.
  malformed_file,     ///< A file's contents are wrong; the subject gives file and line.
};

/// The one exception that Baton throws. `what()` reads "subject: problem; advice".
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, std::string_view subject, std::string_view problem, std::string_view advice = {});

  ErrorCode code() const noexcept { return code_; }
  /// The label of the object, or the place in a file, that the error is about.
  std::string_view subject() const noexcept { return {what(), subject_length_}; }

 private:
  ErrorCode code_;
  std::size_t subject_length_;
};

}  // namespace baton
