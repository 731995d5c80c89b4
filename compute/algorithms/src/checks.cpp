#include "checks.hpp"

#include <fmt/core.h>

#include <baton/core/error.hpp>

#include "opencl.hpp"

namespace baton::compute::detail {
namespace {

// Bytes of one allocation, however many views and sub-buffers it has.
struct Span {
  Span(const Words& buffer, std::size_t first, std::size_t count) {
    const auto query = [&](cl_mem_info name, auto& value) {
      check(clGetMemObjectInfo(buffer.native(), name, sizeof value, &value, nullptr), buffer.label(),
            "clGetMemObjectInfo");
    };
    query(CL_MEM_ASSOCIATED_MEMOBJECT, storage);
    query(CL_MEM_OFFSET, begin);
    if (!storage) storage = buffer.native();
    begin += buffer.native_offset().value + first * sizeof(std::uint32_t);
    end = begin + count * sizeof(std::uint32_t);
  }

  bool overlaps(const Span& other) const {
    return storage == other.storage && std::max(begin, other.begin) < std::min(end, other.end);
  }
  bool operator==(const Span&) const = default;

  void* storage = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;
};

void check_access(const Words& buffer, Access access) {
  if (buffer.access() != Access::read_write && buffer.access() != access)
    throw Error{ErrorCode::access_denied, buffer.label(),
                buffer.access() == Access::read_only ? "is read-only, and the algorithm writes it"
                                                     : "is write-only, and the algorithm reads it"};
}

void check_size(const Words& buffer, std::size_t elements) {
  if (elements > buffer.size())
    throw Error{ErrorCode::out_of_range, buffer.label(),
                fmt::format("has {} elements, and the algorithm may need {}", buffer.size(), elements),
                "pass a larger buffer or a smaller count"};
}

}  // namespace

Workload checked_workload(const Context& context, const Queue& queue, const Words& input, const Count& count,
                          const Tiling& tiling) {
  if (queue.context() != context)
    throw Error{ErrorCode::wrong_context, "queue", "belongs to another OpenCL context than the algorithm"};
  const std::size_t limit = count.limit.value_or(input.size());
  check_size(input, limit);
  check_access(input, Access::read_only);
  if (limit > max_elements)
    throw Error{ErrorCode::out_of_range, input.label(),
                fmt::format("an algorithm takes at most {} elements, not {}", max_elements, limit)};
  Workload work{&input, Workload::no_counter, static_cast<std::uint32_t>(limit), tiling.groups_for(limit)};
  if (count.counter) {
    work.counter = &count.counter->buffer;
    work.counter_index = checked_index(*count.counter, Access::read_only);
  }
  return work;
}

void check_array(const Words& buffer, std::size_t size, Access access) {
  check_size(buffer, size);
  check_access(buffer, access);
}

std::uint32_t checked_index(const Word& element, Access access) {
  const std::size_t size = std::min(element.buffer.size(), max_elements);
  if (element.index >= size)
    throw Error{ErrorCode::out_of_range, element.buffer.label(),
                fmt::format("element {} is not among its first {}", element.index, size)};
  check_access(element.buffer, access);
  return static_cast<std::uint32_t>(element.index);
}

void check_apart(const Words& written, std::size_t written_size, const Words& other, std::size_t other_size) {
  if (Span{written, 0, written_size}.overlaps({other, 0, other_size}))
    throw Error{ErrorCode::invalid_argument, written.label(),
                fmt::format("is written, and overlaps '{}'", other.label()), "use separate buffers"};
}

void check_apart_or_same(const Words& written, const Words& other, std::size_t size) {
  if (Span{written, 0, size} != Span{other, 0, size}) check_apart(written, size, other, size);
}

void check_outside(const Word& element, const Words& array, std::size_t size) {
  if (Span{element.buffer, element.index, 1}.overlaps({array, 0, size}))
    throw Error{ErrorCode::invalid_argument, element.buffer.label(),
                fmt::format("element {} overlaps the elements in use of '{}'", element.index, array.label()),
                "keep counts and totals after them, or in another buffer"};
}

}  // namespace baton::compute::detail
