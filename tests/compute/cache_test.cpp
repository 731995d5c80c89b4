#include "fixture.hpp"
#include "intercept.hpp"
#include "support/scoped_variable.hpp"
#include "support/scratch_folder.hpp"

namespace baton::test {
namespace {

namespace fs = std::filesystem;

struct Cache : ComputeTest {
  ScratchFolder folder;
  CacheOptions cache{folder / "cache"};

  Cache() { folder.write("value.cl", "#define VALUE 1"); }

  Program build(ProgramOptions options = {}) const {
    options.include_folders = {folder.path()};
    return Program::from_source(Context{default_device(), {cache}},
                                "#include \"value.cl\"\nkernel void k(global int* out) { *out = VALUE; }",
                                options);
  }
  std::vector<fs::path> files() const { return {fs::directory_iterator{cache.folder}, {}}; }
};

TEST_F(Cache, GivesAProgramBackWithItsChecksAndNoCompile) {
  constexpr std::string_view source =
      "typedef struct { int a; } S; kernel void k(global S* out) { out->a = 6; }";
  EXPECT_FALSE(Program::from_source(Context{default_device(), {cache}}, source).is_from_cache());
  const Intercept<clCreateProgramWithSource> compiles;
  const Intercept<clGetKernelArgInfo> silent{[](auto...) { return CL_KERNEL_ARG_INFO_NOT_AVAILABLE; }};
  const Program again = Program::from_source(Context{default_device(), {cache}}, source);
  EXPECT_TRUE(again.is_from_cache());
  EXPECT_EQ(result_of(again), 6);
  EXPECT_FAILS(kernel_argument, result_of<short>(again), "'out'", "4 bytes");
  EXPECT_EQ(compiles.calls(), 0);
  EXPECT_EQ(fs::status(cache.folder).permissions(), fs::perms::owner_all);
}

TEST_F(Cache, MissesWhenAnIncludeTheOptionsOrTheDriverChange) {
  build();
  folder.write("value.cl", "#ifndef VALUE\n#define VALUE 2\n#endif");
  EXPECT_EQ(result_of(build()), 2);
  EXPECT_EQ(result_of(build({.defines = {{"VALUE", 3}}})), 3);
  EXPECT_EQ(result_of(build({.flags = "-DVALUE=4"})), 4);
  EXPECT_TRUE(build({.label = "renamed"}).is_from_cache());
  for (const cl_device_info changed : {CL_DRIVER_VERSION, CL_DEVICE_NAME}) {
    const ScopedVariable any{"BATON_DEVICE", ""};
    const auto other = device_says(changed, "other");
    EXPECT_FALSE(build().is_from_cache());
  }
  EXPECT_EQ(files().size(), 6);
}

TEST_F(Cache, RebuildsAndRepairsADamagedFile) {
  build();
  const fs::path file = files().front();
  const std::string sound = read_file(file);
  build({.flags = "-DOTHER"});
  const std::string of_another = read_file(files()[files().front() == file ? 1 : 0]);
  std::string flipped = sound;
  flipped[flipped.size() - 9] ^= 4;
  for (const std::string& damaged : {sound.substr(0, sound.size() / 2), flipped, of_another, std::string{}}) {
    write_file(file, damaged);
    const Program rebuilt = build();
    EXPECT_FALSE(rebuilt.is_from_cache());
    EXPECT_EQ(result_of(rebuilt), 1);
    EXPECT_TRUE(build().is_from_cache());
  }
}

TEST_F(Cache, IsPassedOverIfUnwritableOrOpenToOthers) {
  build();
  fs::permissions(cache.folder, fs::perms::all);
  EXPECT_FALSE(build().is_from_cache());
  for (const char* blocked : {"value.cl", "value.cl/below"}) {
    cache.folder = folder / blocked;
    EXPECT_EQ(result_of(build()), 1);
  }
}

TEST_F(Cache, DropsTheLeastRecentlyUsedAndNothingOfAnyoneElses) {
  build({.flags = "-DA"});
  cache.max_bytes = fs::file_size(files().front()) * 5 / 2;
  build({.flags = "-DB"});
  const auto long_ago = fs::file_time_type::clock::now() - std::chrono::hours{2};
  const fs::path notes = folder.write("cache/notes.txt", "mine");
  folder.write("cache/.baton-0000dead.tmp", "abandoned");
  for (const fs::path& file : files()) fs::last_write_time(file, long_ago);
  EXPECT_TRUE(build({.flags = "-DA"}).is_from_cache());
  build({.flags = "-DC"});
  EXPECT_THAT(files(), testing::AllOf(testing::SizeIs(3), testing::Contains(notes)));
  EXPECT_TRUE(build({.flags = "-DA"}).is_from_cache());
  EXPECT_FALSE(build({.flags = "-DB"}).is_from_cache());
}

TEST_F(Cache, IsOnByDefaultInTheUsersFolder) {
  const ScopedVariable home{"XDG_CACHE_HOME", folder.path().string()};
  {
    const ScopedVariable restored{"BATON_CACHE_DIR", ""};
    EXPECT_EQ(default_cache_folder(), fs::path{});
    unsetenv("BATON_CACHE_DIR");
    cache = {};
  }
  ASSERT_EQ(cache.folder, folder / "baton");
  build();
  EXPECT_TRUE(build().is_from_cache());
}

// Each child is a new process, which is told the folder and builds the same program as its siblings.
TEST_F(Cache, IsSharedByProcessesThatWriteAtOnce) {
  if (const char* shared = std::getenv("BATON_TEST_SHARED_CACHE")) {
    const Context child{default_device(), {.cache = {shared}}};
    for (int round = 0; round < 4; ++round) {
      std::error_code ignored;
      for (const auto& entry : fs::directory_iterator{shared})
        if (round % 2 == 1 && entry.path().extension() != ".tmp") fs::remove(entry, ignored);
      EXPECT_EQ(result_of(Program::from_source(child, "kernel void k(global int* out) { *out = 5; }")), 5);
    }
    return;
  }
  const ScopedVariable shared{"BATON_TEST_SHARED_CACHE", cache.folder.string()};
  fs::create_directory(cache.folder);
  fs::permissions(cache.folder, fs::perms::owner_all);
  const std::string command = "'" + fs::read_symlink("/proc/self/exe").string() +
                              "' --gtest_filter=Cache.IsSharedByProcessesThatWriteAtOnce >/dev/null";
  auto first = std::async(std::launch::async, std::system, command.c_str());
  EXPECT_EQ(std::system(command.c_str()), 0);
  EXPECT_EQ(first.get(), 0);
  EXPECT_EQ(files().size(), 1);
  const Program left = Program::from_source(Context{default_device(), {cache}},
                                            "kernel void k(global int* out) { *out = 5; }");
  EXPECT_TRUE(left.is_from_cache());
  EXPECT_EQ(result_of(left), 5);
}

}  // namespace
}  // namespace baton::test
