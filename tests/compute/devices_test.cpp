#include <csignal>

#include <malloc.h>

#include "fixture.hpp"
#include "intercept.hpp"
#include "support/scoped_variable.hpp"

namespace baton::test {
namespace {

using Devices = ComputeTest;

constexpr std::string_view doubling = "kernel void k(global int* x) { x[get_global_id(0)] *= 2; }";

template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

TEST_F(Devices, DescribeThemselvesAsTheDriverDoes) {
  const Device& device = context.device();
  const DeviceInfo& info = device.info();
  const cl::Device raw{device.native(), true};
  EXPECT_EQ(info.name, raw.getInfo<CL_DEVICE_NAME>());
  EXPECT_EQ(info.language_version, raw.getInfo<CL_DEVICE_OPENCL_C_VERSION>());
  EXPECT_EQ(info.local_memory_bytes, raw.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>());
  EXPECT_EQ(info.max_group_extent[2], raw.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>()[2]);
  EXPECT_EQ(info.alignment_bytes * 8, raw.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>());
  EXPECT_EQ(info.image_limits.size_3d[1], raw.getInfo<CL_DEVICE_IMAGE3D_MAX_HEIGHT>());
  EXPECT_EQ(info.image_limits.layers, device.query<std::size_t>(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE));
  EXPECT_EQ(info.printf_buffer_bytes, device.query<std::size_t>(CL_DEVICE_PRINTF_BUFFER_SIZE));
  EXPECT_EQ(info.float64.available, device.has_extension("cl_khr_fp64"));
  EXPECT_TRUE(info.float32.infinity_and_nan && info.has_compiler && info.has_linker);
  EXPECT_FALSE(device.parent() || info.partitioned);
  EXPECT_FAILS(invalid_argument, device.query<char>(CL_DEVICE_VENDOR_ID), "4 bytes");
  EXPECT_FAILS(unsupported, device.query<int>(0x7777));
  EXPECT_FAILS(unsupported, device.require_extension("cl_khr"), "cl_khr");

  EXPECT_THAT(platforms(), testing::Contains(device.platform()));
  EXPECT_THAT(device.platform().devices(), testing::Contains(device));
  EXPECT_THAT(device.platform().info().version, HasSubstr("OpenCL"));
  device.platform().unload_compiler();
  EXPECT_EQ(result_of(Program::from_source(context, "kernel void k(global int* out) { *out = 3; }")), 3);
}

TEST_F(Devices, AreChosenByTheHostOrTheEnvironment) {
  const std::vector<Device> all = devices();
  const auto last = [](std::span<const Device> candidates) { return candidates.back(); };
  {
    const ScopedVariable unset{"BATON_DEVICE", ""};
    EXPECT_EQ(default_device(last), all.back());
    EXPECT_FAILS(no_driver, default_device([](auto) { return std::nullopt; }), "suits");
  }
  for (const std::string& name : {std::string{"0"}, all.front().info().name.substr(1)}) {
    const ScopedVariable chosen{"BATON_DEVICE", name};
    EXPECT_EQ(default_device(last), all.front());
  }
  const auto model = device_says(CL_DEVICE_NAME, "Card 9000");
  for (const char* name : {"no such card", "9"}) {
    const ScopedVariable chosen{"BATON_DEVICE", name};
    EXPECT_FAILS(no_driver, default_device(), "BATON_DEVICE", name);
  }
}

TEST_F(Devices, SplitAndShareOneContext) {
  const Device& whole = context.device();
  if (whole.info().partitions.empty()) {
    EXPECT_FAILS(unsupported, whole.split_equally(1));
    EXPECT_FAILS(unsupported, whole.split_by_counts({1}));
  }
  if (whole.info().max_sub_devices < 2) GTEST_SKIP() << "the device cannot be split";
  EXPECT_FAILS(invalid_argument, whole.split_equally(0));
  EXPECT_FAILS(out_of_range, whole.split_by_counts({whole.info().compute_units, 1}));
  EXPECT_EQ(whole.split_equally(1).size(), whole.info().compute_units);

  const std::vector<Device> parts = whole.split_by_counts({1, 1});
  ASSERT_EQ(parts.size(), 2);
  EXPECT_EQ(parts[1].info().compute_units, 1);
  EXPECT_EQ(parts[1].info().partitioned, Partition::by_counts);
  EXPECT_EQ(parts[1].parent(), whole);
  EXPECT_FAILS(wrong_context, (Queue{context, {.device = parts[0]}}));
  EXPECT_FAILS(invalid_argument, Context::spanning({parts[0], parts[0]}), "twice");
  EXPECT_FAILS(invalid_argument, Context::spanning({}));

  const Context both = Context::spanning(parts, context.options());
  const Program program = Program::from_source(both, doubling);
  const Kernel first_half = program.kernel("k");
  const Kernel second_half = Program::from_binary(both, program.binary()).kernel("k");
  Queue first{both};
  Queue second{both, {.device = parts[1]}};
  const auto values = Buffer<int>::copy_of(both, counting(4, 1));
  const Event doubled = first.async().run(first_half, Range{4}, values);
  second.async({doubled}).migrate({}, values);
  second.run(second_half, Range{4}, values);
  EXPECT_THAT(second.read(values), ElementsAre(4, 8, 12, 16));
}

TEST_F(Devices, ThatWereSplitOffMayGoBeforeTheirEvents) {
  if (context.device().info().max_sub_devices < 2) GTEST_SKIP() << "the device cannot be split";
  mallopt(M_PERTURB, 0xA5);  // spoils freed memory, so that a use of it crashes
  Event marked = Queue{uncached_context(context.device().split_equally(1).front())}.marker();
  EXPECT_TRUE(marked.is_complete());
  marked = {};
  mallopt(M_PERTURB, 0);
}

// No driver here splits by affinity, so an equal split stands in for it.
TEST_F(Devices, AskForTheAffinityDomainGiven) {
  if (!context.device().info().affinity_domains.empty()) GTEST_SKIP() << "the device has domains of its own";
  EXPECT_FAILS(unsupported, context.device().split_by_affinity(AffinityDomain::numa));
  if (context.device().info().max_sub_devices < 2) GTEST_SKIP() << "the device cannot be split";
  const auto domains = device_says(CL_DEVICE_PARTITION_AFFINITY_DOMAIN,
                                   bytes_of(cl_device_affinity_domain{CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE}));
  const Intercept<clCreateSubDevices> split{[](auto real, cl_device_id device, auto asked, auto... rest) {
    EXPECT_THAT(std::vector(asked, asked + 3),
                ElementsAre(CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN, CL_DEVICE_AFFINITY_DOMAIN_L2_CACHE, 0));
    return real(device, std::array<cl_device_partition_property, 3>{CL_DEVICE_PARTITION_EQUALLY, 1}.data(),
                rest...);
  }};
  const Device device = Device::wrap(context.device().native());
  EXPECT_EQ(device.split_by_affinity(AffinityDomain::l2_cache).size(), device.info().compute_units);
}

TEST_F(Devices, WrapTheHostsOwnObjectsAndLeaveThemAlive) {
  const cl::Context own{cl::Device{context.device().native(), true}};
  const cl::CommandQueue own_queue{own, cl::Device{context.device().native(), true}};
  std::array<int, 3> values{1, 2, 3};
  const cl::Buffer own_buffer{own, CL_MEM_COPY_HOST_PTR, sizeof values, values.data()};
  const cl::Program own_program{own, std::string{doubling}};
  {
    const Context wrapped = Context::wrap(own());
    EXPECT_EQ(wrapped.device(), context.device());
    EXPECT_FAILS(invalid_argument, Program::wrap(wrapped, own_program()), "built");
    own_program.build();
    Queue::wrap(wrapped, own_queue())
        .run(Program::wrap(wrapped, own_program()).kernel("k"), Range{3},
             Buffer<int>::wrap(wrapped, own_buffer(), Access::read_write, "theirs"));
  }
  own_queue.enqueueReadBuffer(own_buffer, CL_TRUE, 0, sizeof values, values.data());
  EXPECT_THAT(values, ElementsAre(2, 4, 6));
  EXPECT_FAILS(wrong_context, Queue::wrap(context, own_queue()));
  EXPECT_FAILS(wrong_context, Buffer<int>::wrap(context, own_buffer(), Access::read_write, "theirs"),
               "theirs");
  EXPECT_FAILS(invalid_argument, Context::wrap(nullptr), "null");
}

TEST_F(Devices, PrintToStandardOutput) {
  const Kernel greet = kernel(R"(kernel void k(int n) { printf("/* %d */\n", n); })");
  testing::internal::CaptureStdout();
  queue.run(greet, Range{1}, 42);
  queue.finish();
  EXPECT_EQ(testing::internal::GetCapturedStdout(), "/* 42 */\n");
}

// The test plays a driver that has cl_arm_printf.
TEST_F(Devices, PrintThroughACallbackWhereTheDriverHasOne) {
  std::string printed;
  const ContextOptions options{.on_printf = [&](std::string_view text) { printed += text; }};
  if (!context.device().has_extension("cl_arm_printf")) {
    EXPECT_FAILS(unsupported, (Context{context.device(), options}), "cl_arm_printf");
  }
  std::function<void(const char*, std::size_t)> print;
  const auto extensions = device_says(CL_DEVICE_EXTENSIONS, "cl_arm_printf");
  const Intercept<clCreateContext> create{[&](auto real, auto properties, cl_uint count, auto ids,
                                              auto notify, void* user_data, cl_int* status) {
    for (; properties[0] != 0; properties += 2)
      if (properties[0] == CL_PRINTF_CALLBACK_ARM)
        print = [=, callback = std::bit_cast<void (*)(const char*, size_t, size_t, void*)>(properties[1])](
                    const char* text, std::size_t length) { callback(text, length, 1, user_data); };
    return real(nullptr, count, ids, notify, user_data, status);
  }};
  const Context printing{Device::wrap(context.device().native()), options};
  print("hello, and more", 5);
  EXPECT_EQ(printed, "hello");
}

// In a new process, since a driver starts only once.
TEST(DevicesDeathTest, LeaveTheHostItsSignals) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  const auto host = [] {
    const auto handler = +[](int) {};
    for (const int number : {SIGFPE, SIGINT, SIGSEGV}) std::signal(number, handler);
    Program::from_source(uncached_context(), doubling);
    int kept = 0;
    for (const int number : {SIGFPE, SIGINT, SIGSEGV})
      kept += std::signal(number, SIG_DFL) == handler ? 1 : 0;
    std::_Exit(kept);
  };
  EXPECT_EXIT(host(), testing::ExitedWithCode(3), "");
}

}  // namespace
}  // namespace baton::test
