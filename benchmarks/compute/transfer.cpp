#include <algorithm>

#include <baton/compute/queue.hpp>

#include "compute/devices.hpp"
#include "harness.hpp"

// Blocking reads and writes of pageable memory, and a map that changes one byte and is unmapped.
namespace baton::bench {
namespace {

using namespace compute;

enum class Transfer { read, write, map };

constexpr std::uint8_t on_device = 1;
constexpr std::uint8_t on_host = 2;

std::vector<std::uint8_t> host_memory(const Device& device, std::size_t bytes) {
  if (bytes > device.info().max_allocation_bytes) throw Skip{"the device cannot allocate that much"};
  std::vector<std::uint8_t> host(bytes, on_host);
  return host;
}

// For a write or a map, `seen` was read back afterwards.
void verify(Transfer transfer, const std::vector<std::uint8_t>& seen) {
  const std::uint8_t first = transfer == Transfer::read ? on_device : on_host;
  const std::uint8_t rest = transfer == Transfer::write ? on_host : on_device;
  if (seen.front() != first || std::count(seen.begin() + 1, seen.end(), rest) + 1 != std::ssize(seen))
    throw std::runtime_error{"the transferred bytes are wrong"};
}

void with_baton(benchmark::State& state, Transfer transfer, std::size_t bytes) {
  const Context& context = baton_context();
  Queue queue{context};
  std::vector<std::uint8_t> host = host_memory(context.device(), bytes);
  const Buffer<std::uint8_t> buffer{context, {.count = bytes}};
  queue.fill(buffer, on_device);
  const auto work = [&] {
    if (transfer == Transfer::read) queue.read(buffer, host);
    if (transfer == Transfer::write) queue.write(buffer, host);
    if (transfer == Transfer::map) queue.map(buffer)[0] = on_host;
  };
  measure(state, work, [&] { queue.finish(); });
  if (transfer != Transfer::read) queue.read(buffer, host);
  verify(transfer, host);
}

void by_hand(benchmark::State& state, Transfer transfer, std::size_t bytes) {
  const RawDevice& raw = raw_device();
  std::vector<std::uint8_t> host = host_memory(Device::wrap(raw.device()), bytes);
  const cl::Buffer buffer{raw.context, CL_MEM_READ_WRITE, bytes};
  cl_command_queue queue = raw.queue();
  check(raw.queue.enqueueFillBuffer(buffer, on_device, 0, bytes), "raw", "clEnqueueFillBuffer");
  const auto read = [&] {
    clEnqueueReadBuffer(queue, buffer(), CL_TRUE, 0, bytes, host.data(), 0, nullptr, nullptr);
  };
  const auto work = [&] {
    if (transfer == Transfer::read) read();
    if (transfer == Transfer::write)
      clEnqueueWriteBuffer(queue, buffer(), CL_TRUE, 0, bytes, host.data(), 0, nullptr, nullptr);
    if (transfer != Transfer::map) return;
    void* const mapped = clEnqueueMapBuffer(queue, buffer(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0,
                                            nullptr, nullptr, nullptr);
    *static_cast<std::uint8_t*>(mapped) = on_host;
    clEnqueueUnmapMemObject(queue, buffer(), mapped, 0, nullptr, nullptr);
  };
  measure(state, work, [&] { clFinish(queue); });
  if (transfer != Transfer::read) read();
  verify(transfer, host);
}

void add_cases(Transfer transfer, const std::string& name) {
  for (const std::size_t bytes : {1 << 12, 1 << 20, 1 << 26, 1 << 30}) {
    const std::string size = name + '-' + size_name(bytes);
    add_case("transfer", size, "baton", [=](benchmark::State& state) { with_baton(state, transfer, bytes); });
    add_case("transfer", size, "raw", [=](benchmark::State& state) { by_hand(state, transfer, bytes); });
  }
}

const bool has_transfer_cases = [] {
  add_cases(Transfer::read, "read");
  add_cases(Transfer::write, "write");
  add_cases(Transfer::map, "map");
  return true;
}();

}  // namespace
}  // namespace baton::bench
