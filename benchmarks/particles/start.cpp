// The row `start`: the `baton` command, from the start of its process to the demo's first picture on disk.
#include <cstdlib>
#include <filesystem>

#include <fmt/core.h>

#include "harness.hpp"

namespace baton::bench {
namespace {

void start_the_demo(benchmark::State& state, bool is_cold) {
  namespace fs = std::filesystem;
  const fs::path program = fs::read_symlink("/proc/self/exe").replace_filename("baton");
  if (!fs::exists(program) || !fs::exists("assets/scenes/demo.toml"))
    throw Skip{"it needs the baton command, and to run in the checkout's root"};
  std::string folder = fs::temp_directory_path() / "baton-start-XXXXXX";
  if (!mkdtemp(folder.data())) throw Skip{"there is no temporary folder"};
  // Paths go through the environment, so that the shell never reads them as code.
  setenv("BATON_START_PROGRAM", program.c_str(), 1);
  setenv("BATON_START_FOLDER", folder.c_str(), 1);
  const std::string command = fmt::format(
      R"({} export XDG_CACHE_HOME="$BATON_START_FOLDER/cache"; CUDA_CACHE_PATH="$XDG_CACHE_HOME/nv" BATON_CACHE_DIR="$XDG_CACHE_HOME/baton" )"
      R"("$BATON_START_PROGRAM" render assets/scenes/demo.toml --frames 1 --size 320x180 --out "$BATON_START_FOLDER/first.png" >/dev/null)",
      is_cold ? R"(rm -rf "$BATON_START_FOLDER/cache";)" : "");
  bool failed = false;
  measure_frames(state, [&] { failed = failed || std::system(command.c_str()) != 0; }, [] {});
  fs::remove_all(folder);
  if (failed) throw std::runtime_error{"the baton command failed"};
}

const bool has_start_cases = [] {
  add_frame_case("start", "demo", "baton", [](benchmark::State& state) { start_the_demo(state, false); });
  add_frame_case("start", "demo", "cold", [](benchmark::State& state) { start_the_demo(state, true); });
  return true;
}();

}  // namespace
}  // namespace baton::bench
