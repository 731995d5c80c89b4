#pragma once

#include <chrono>

#include <baton/compute/program.hpp>

namespace baton::compute {

/// A program that follows its files. A thread of its own reads them again at every `interval`, includes too,
/// and rebuilds when their text has changed. To follow the kernel library, name its folder in
/// `include_folders`. One thread at a time may call the members.
class LiveProgram {
 public:
  /// The first build happens here, and throws like any other.
  LiveProgram(const Context& context, ProgramSource source, ProgramOptions options = {},
              std::chrono::milliseconds interval = std::chrono::milliseconds{200});
  LiveProgram(LiveProgram&&) noexcept;
  LiveProgram& operator=(LiveProgram&&) noexcept;
  ~LiveProgram();

  /// The reference stays valid, and `update` changes what it runs.
  const Kernel& kernel(const std::string& name);
  const Program& program() const;

  /// Call once a frame, while no launch of its kernels is being made. It never waits for a build, and returns
  /// true if it put new kernels in place. An edit that does not build, or that removes a kernel in use or
  /// changes what it takes, goes to `error()` and to the context's log, and the old kernels stay.
  bool update();
  /// Why the files as they are now were not taken. Empty if they were.
  const std::string& error() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace baton::compute
