#include <cmath>
#include <locale>

#include "fixture.hpp"
#include "intercept.hpp"
#include "support/scratch_folder.hpp"

namespace baton::test {
namespace {

constexpr std::string_view answer = "kernel void k(global int* out) { *out = ANSWER; }\n";

struct Programs : ComputeTest {
  ScratchFolder folder;

  Program build(const std::string& text, ProgramOptions options = {}) const {
    options.include_folders.push_back(folder.path());
    return Program::from_source(context, text + '\n' + std::string{answer}, options);
  }
};

TEST_F(Programs, ComeFromFilesWithAPreambleHoweverTheyWereSaved) {
  folder.write("more/tens.cl",
               "\xEF\xBB\xBF#pragma once\r\n#include \"ones.cl\"\r\n#define TENS \\\r\n\t(20 + ONES)");
  folder.write("more/ones.cl", "// café\rconstant int ONES = 3;\r");
  const auto first =
      folder.write("a.cl", "  #  include \"more/tens.cl\"  // why\n#include <more/../more/ones.cl>\n");
  const auto second = folder.write("b.cl", answer);
  const ProgramSource source{"#define ANSWER (100 + TENS)", {first, second, first}};
  EXPECT_EQ(result_of(Program::build(context, source)), 123);
  EXPECT_EQ(result_of(Program::build_in_background(context, source).get()), 123);
  EXPECT_FAILS(build_failed, Program::build_in_background(context, {"nonsense"}).get(), "nonsense");
  EXPECT_FAILS(file_unreadable, Program::build(context, {.files = {folder / "absent.cl"}}), "absent.cl");
  folder.write("wide.cl", {"\xFF\xFEi\0n\0t\0", 8});
  EXPECT_FAILS(malformed_file, build("#include \"wide.cl\""), "wide.cl", "UTF-16");
}

TEST_F(Programs, IncludeFromTheHostsCallbackAndTheLibrary) {
  const std::map<std::string, std::string> archive{
      {"fx/main.cl",
       "#include \"near.cl\"\n#include \"root.cl\"\n#include \"baton/hash.cl\"\n" + std::string{answer}},
      {"fx/near.cl", "#define NEAR 40"},
      {"root.cl", "#define ANSWER NEAR + 2 + hash_uint(0)"}};
  const ProgramOptions options{
      .read_file = [&](const auto& path) { return archive.at(path.generic_string()); }};
  EXPECT_EQ(result_of(Program::build(context, {.files = {"fx/main.cl"}}, options)), 42);
  folder.write("baton/hash.cl", "#define ANSWER 7");
  EXPECT_EQ(result_of(build("#include \"baton/hash.cl\"")), 7);
}

TEST_F(Programs, IncludeOnceInWhicheverBranchCounts) {
  folder.write("five.cl", "constant int five = 5;");
  EXPECT_EQ(result_of(build(R"(
    /*
    #include "commented.cl"
    */
    // continued \
    #include "commented.cl"
    constant char quoted[] = "/*";
    #ifdef cl_no_such_extension
    #include "absent.cl"
    #include "five.cl"
    #elif 1
    #include "five.cl"
    #endif
    #include "five.cl"
    #define ANSWER five)")),
            5);

  // Forty guarded headers that each include all before them are written out once each, not 2^40 times.
  std::string includes;
  for (int i = 0; i < 40; ++i) {
    const std::string name = "h" + std::to_string(i);
    std::ostringstream text;
    text << "#ifndef G" << i << "\n#define G" << i << '\n'
         << includes << "constant int " << name << " = " << i << ";\n#endif";
    folder.write(name, text.str());
    includes.insert(0, "#include \"" + name + "\"\n");
  }
  EXPECT_EQ(result_of(build("#include \"h39\"\n#define ANSWER h39 + h1")), 40);
}

TEST_F(Programs, ReportFaultsAtTheirOwnFileAndLine) {
  folder.write("fine.cl", "\n\n\n\n");
  folder.write("broken.cl",
               "#if 0\n#include \"fine.cl\"\n#endif\n#include \"fine.cl\"\nconstant int x = oops;\n");
  folder.write("ping.cl", "#include \"pong.cl\"");
  folder.write("pong.cl", "\n#include \"ping.cl\"");
  const ProgramOptions options{.defines = {{"ANSWER", 1}}, .label = "effect"};
  EXPECT_FAILS(build_failed, build("#include \"broken.cl\"", options), "effect", "broken.cl:5", "oops");
  EXPECT_FAILS(build_failed, build("#include \"fine.cl\"\n\nwrong", options), "source:3");
  EXPECT_FAILS(build_failed, build("\n#include \"absent.cl\""), "source:2", "absent.cl");
  folder.write("open.cl", "\nint x; /* which would hide the includer's code");
  EXPECT_FAILS(build_failed, build("#include \"open.cl\"\n/* up to here */", options), "open.cl:2", "no */");
  EXPECT_FAILS(build_failed, build("#if 1\n#include \"absent.cl\"\n#endif", options), "source:2",
               "absent.cl");
  EXPECT_FAILS(build_failed, build("#include \"ping.cl\""), "pong.cl:2", "cycle", "ping.cl -> ");
  EXPECT_FAILS(build_failed, build("\n#if 1"), "source:2", "#endif");
  EXPECT_FAILS(build_failed, build("#else"), "source:1", "#if");
  EXPECT_FAILS(build_failed, build("", {.defines = options.defines, .flags = "-no-such-flag"}));
  EXPECT_FAILS(unsupported, build("", {.extensions = {"cl_no_such"}}), "cl_no_such");
  EXPECT_THAT(build("#warning mind the gap", options).build_log(), HasSubstr("mind the gap"));
}

// The test plays NVIDIA's compiler, which counts the lines of the whole text that it is given.
TEST_F(Programs, ReportTheOwnFileAndLineWhereTheDriverIgnoresLineMarks) {
  const auto file =
      folder.write("odd \"name\".cl", "#if 0\n#include \"baton/hash.cl\"\n#endif\n/*\n*/\nwrong");
  const Intercept<clGetProgramBuildInfo> nvidia{
      [](auto, cl_program program, auto, auto, std::size_t room, void* value, std::size_t* size) {
        const std::string text = cl::Program{program, true}.getInfo<CL_PROGRAM_SOURCE>();
        const auto line = 1 + std::ranges::count(text.substr(0, text.rfind("wrong")), '\n');
        const std::string log = "<kernel>:" + std::to_string(line) + ":1: error";
        if (size) *size = log.size();
        if (value) log.copy(static_cast<char*>(value), room);
        return CL_SUCCESS;
      }};
  EXPECT_FAILS(build_failed, Program::build(context, {.files = {file}}), file.string() + ":6:1: error");
}

TEST_F(Programs, TakeExactTypedDefinesWhateverTheLocale) {
  struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\3"; }
  };
  const std::locale before = std::locale::global({std::locale{}, new Comma});
  Defines defines{{"HALF", 0.5f},           {"THIRD", 1.f / 3}, {"WHOLE", 2.f},
                  {"NEGATIVE", -1000},      {"BIG", ~0ull},     {"LOWEST", std::numeric_limits<int>::min()},
                  {"ENDLESS", -INFINITY},   {"ON", true},       {"VECTOR", glm::vec3{1, -2.5, 1e20}},
                  {"TWICE(x)", "(2 * (x))"}};
  defines["COUNT"] = 64u;
  const Program program = Program::from_source(context, R"(
    kernel void k(global float16* out) {
    #if ON && COUNT == 64
      *out = (float16)(HALF, THIRD, 1 / WHOLE, 1-NEGATIVE, BIG >> 60, sizeof(LOWEST), LOWEST, ENDLESS, VECTOR,
                       TWICE(3), -COUNT > 0, sizeof(HALF), FLAG, 0);
    #endif
    })",
                                               {.defines = defines, .flags = "-DFLAG=9"});
  std::locale::global(before);
  EXPECT_THAT(
      (result_of<std::array<float, 16>>(program)),
      ElementsAre(0.5, 1.f / 3, 0.5, 1001, 15, 4, -0x1p31f, -INFINITY, 1, -2.5, 1e20f, 6, 1, 4, 9, 0));
  EXPECT_FAILS(invalid_argument, build("", {.defines = {{"A B", 1}}}), "'A B'");
  for (const char* body : {"1\nint x;", "1 /* open"})
    EXPECT_FAILS(invalid_argument, build("", {.defines = {{"A", body}}}), "past its line");
}

TEST_F(Programs, AreCompiledApartAndLinkedWithLibraries) {
  const Program twice = Program::compile(context, {"int twice(int x) { return 2 * x; }"});
  const Program next =
      Program::compile(context, {"int next(int x) { return x + STEP; }"}, {.defines = {{"STEP", 1}}});
  const Program entry = Program::compile(context, {R"(
    int twice(int); int next(int);
    typedef struct { int value; } Result;
    kernel void k(global Result* out) { out->value = twice(next(20)); }
    kernel void other(int unused) {})"});
  const Program library = Program::link({twice, next}, {.as_library = true});
  const Program whole = Program::link({entry, library});
  EXPECT_THAT((std::array{entry.kind(), library.kind(), whole.kind()}),
              ElementsAre(ProgramKind::object, ProgramKind::library, ProgramKind::executable));
  EXPECT_THAT(whole.kernel_names(), ElementsAre("k", "other"));
  EXPECT_EQ(result_of(whole), 42);
  EXPECT_FAILS(kernel_argument, result_of<short>(whole), "'out'", "4 bytes", "2 bytes");
  EXPECT_EQ(result_of(Program::link({entry, Program::from_binary(context, library.binary())})), 42);
  EXPECT_FAILS(build_failed, Program::link({entry, twice}), "link");
  EXPECT_FAILS(build_failed, Program::compile(context, {"int broken("}), "source:1");
  EXPECT_FAILS(invalid_argument, entry.kernel("k"), "linked");
  EXPECT_FAILS(invalid_argument, Program::link({whole}));
  EXPECT_FAILS(wrong_context,
               Program::link({entry, Program::compile(uncached_context(), {"constant int x = 1;"})}));
}

TEST_F(Programs, MayHaveAKernelWithNoParameters) {
  const std::string source = "kernel void idle() {}\n#define ANSWER 12\n" + std::string{answer};
  for (const Program& program :
       {Program::from_source(context, source), Program::link({Program::compile(context, {source})})}) {
    queue.run(program.kernel("idle"), Range{1});
    EXPECT_EQ(result_of(program), 12);
  }
}

TEST_F(Programs, AreExportedAndRefusedIfDamagedOrForAnotherDriver) {
  const std::string binary = build("#define ANSWER 11").binary();
  EXPECT_EQ(result_of(Program::from_binary(uncached_context(), binary)), 11);
  std::string flipped = binary;
  flipped[flipped.size() / 2] ^= 1;
  for (const std::string& damaged : {flipped, binary.substr(0, binary.size() - 1), std::string{}})
    EXPECT_FAILS(malformed_file, Program::from_binary(context, damaged, "shipped"), "shipped");
  const auto newer = device_says(CL_DRIVER_VERSION, "999");
  EXPECT_FAILS(unsupported, Program::from_binary(uncached_context(), binary), "999");
}

// No driver here has a built-in kernel that it can run, so one from source stands in.
TEST_F(Programs, AreMadeOfBuiltInKernels) {
  EXPECT_FAILS(unsupported, Program::from_built_in(context, {"no.such.kernel"}), "no.such.kernel");
  const auto listed = device_says(CL_DEVICE_BUILT_IN_KERNELS, "other; k");
  const Context with_kernels = uncached_context();
  const Intercept<clCreateProgramWithBuiltInKernels> create{
      [](auto, cl_context owner, cl_uint, auto, const char* names, cl_int* status) {
        EXPECT_STREQ(names, "k;other");
        const char* text = "kernel void k(global int* out) { *out = 8; }";
        cl_program program = clCreateProgramWithSource(owner, 1, &text, nullptr, status);
        clBuildProgram(program, 0, nullptr, "", nullptr, nullptr);
        return program;
      }};
  EXPECT_EQ(result_of(Program::from_built_in(with_kernels, {"k", "other"})), 8);
}

}  // namespace
}  // namespace baton::test
