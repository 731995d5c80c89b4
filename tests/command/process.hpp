#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <sys/resource.h>

namespace baton::test {

/// A program that was built beside this one.
std::filesystem::path sibling(const std::string& name);

/// Polls until `condition` holds. False if it has not within a generous time.
bool eventually(const std::function<bool()>& condition);

struct Launch {
  std::filesystem::path folder = ".";
  std::map<std::string, std::optional<std::string>> variables = {};  ///< An empty one is unset.
  std::map<int, rlim_t> limits = {};                                 ///< As for `setrlimit`.
  int error_file = -1;  ///< In place of a captured standard error.
};

struct Outcome {
  int status = 0;  ///< Minus the number of a signal that ended it.
  std::string out;
  std::string err;
};

/// A child process, which is killed if it outlives this.
class Process {
 public:
  Process(std::vector<std::string> command, const Launch& launch = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// What it has written so far.
  std::string out() const;
  std::string err() const;
  void signal(int number) const;
  bool has_ended();
  /// Kills it if it takes too long.
  Outcome wait();

 private:
  using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
  File out_{std::tmpfile(), std::fclose};
  File err_{std::tmpfile(), std::fclose};
  int id_ = 0;
  std::optional<int> status_;
};

}  // namespace baton::test
