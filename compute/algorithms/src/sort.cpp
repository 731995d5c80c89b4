#include <fmt/core.h>
#include <glm/vec4.hpp>

#include <baton/compute/algorithms/sort.hpp>
#include <baton/core/error.hpp>

#include "checks.hpp"

namespace baton::compute::detail {
namespace {

constexpr unsigned digit_bits = 8;
constexpr std::size_t digits = std::size_t{1} << digit_bits;

std::size_t checked_capacity(std::size_t capacity) {
  if (capacity > max_elements)
    throw Error{ErrorCode::out_of_range, "sorter",
                fmt::format("takes at most {} keys, not {}", max_elements, capacity)};
  return capacity;
}

Words scratch(const Context& context, std::size_t count, std::string label) {
  return {context, {.count = std::max<std::size_t>(count, 1), .label = std::move(label)}};
}

/// Keys and their values. With no values the keys stand in for them, and the kernel leaves them alone.
struct Pairs {
  const Words* keys;
  const Words* values;
};

}  // namespace

struct WordSorter::State {
  State(Context owner, NumberType type, const SorterDescriptor& descriptor)
      : context{std::move(owner)},
        key_type{type},
        capacity{checked_capacity(descriptor.capacity)},
        with_values{descriptor.with_values} {}

  void sort(Queue& queue, Pairs pairs, std::uint32_t has_values, SortOrder order, unsigned key_bits,
            const Workload& work) const {
    const unsigned begin = key_type == NumberType::floating ? 32 - key_bits : 0;
    const unsigned end = begin + key_bits;
    const std::uint32_t sign = key_type == NumberType::unsigned_int ? 0 : 1u << (end - 1);
    const std::uint32_t inverted = order == SortOrder::ascending ? sign : ~sign;

    Workload tile_by_tile = work;
    tile_by_tile.groups = std::clamp(tiling.tiles_for(work.limit), 1u, tiling.max_scatter_groups);
    Pairs from = pairs;
    Pairs to{&spare_keys, &spare_values};
    for (unsigned shift = begin; shift < end; shift += digit_bits) {
      const glm::uvec4 pass{inverted, shift, (1u << std::min(digit_bits, end - shift)) - 1, 0};
      work.run(queue, count_digits, tiling, *from.keys, by_tile, by_block, pass);
      if (work.groups > 1) tiling.run(queue, offset_digits, digits, by_block, work.groups);
      tile_by_tile.run(queue, scatter, tiling, *from.keys, *from.values, *to.keys, *to.values, has_values,
                       by_tile, by_block, work.groups, pass);
      std::swap(from, to);
    }
    if (from.keys == pairs.keys) return;
    work.run(queue, copy_words, tiling, *from.keys, *pairs.keys);
    if (has_values != 0) work.run(queue, copy_words, tiling, *from.values, *pairs.values);
  }

  Context context;
  NumberType key_type;
  std::size_t capacity;
  bool with_values;
  Tiling tiling{context, Algorithm::sort};
  Program program = tiling.build(context, "algorithms/sort.cl",
                                 fmt::format("#define FLOAT_KEYS {:d}", key_type == NumberType::floating));
  Words spare_keys = scratch(context, capacity, "sorter's keys");
  Words spare_values = scratch(context, with_values ? capacity : 0, "sorter's values");
  Words by_tile = scratch(context, digits* tiling.tiles_for(capacity), "sorter's counts by tile");
  Words by_block = scratch(context, digits*(tiling.max_groups + 1), "sorter's counts by block");
  Kernel count_digits = program.kernel("count_digits");
  Kernel offset_digits = program.kernel("offset_digits");
  Kernel scatter = program.kernel("scatter");
  Kernel copy_words = program.kernel("copy_words");
};

WordSorter::WordSorter(const Context& context, NumberType key_type, const SorterDescriptor& descriptor)
    : state_{std::make_unique<State>(context, key_type, descriptor)} {
  for (const Device& device : context.devices()) {
    Queue queue{context, {.device = device}};
    queue.fill(state_->by_block, 0);
    // Drivers commit memory when it is first written.
    queue.fill(state_->spare_keys, 0);
    queue.fill(state_->spare_values, 0);
    const Words& any = state_->by_block;
    state_->sort(queue, {&any, &any}, 0, SortOrder::ascending, digit_bits, Workload::rehearsal(any));
    queue.finish();
  }
}

WordSorter::WordSorter(WordSorter&&) noexcept = default;
WordSorter& WordSorter::operator=(WordSorter&&) noexcept = default;
WordSorter::~WordSorter() = default;

void WordSorter::reserve(std::size_t capacity) {
  State& state = *state_;
  if (capacity <= state.capacity) return;
  state.spare_keys = scratch(state.context, checked_capacity(capacity), state.spare_keys.label());
  if (state.with_values) state.spare_values = scratch(state.context, capacity, state.spare_values.label());
  state.by_tile = scratch(state.context, digits * state.tiling.tiles_for(capacity), state.by_tile.label());
  state.capacity = capacity;
}

void WordSorter::sort(Queue& queue, const Words& keys, const std::optional<Words>& values,
                      const SortOptions& options) {
  const State& state = *state_;
  const Workload work = checked_workload(state.context, queue, keys, options.count, state.tiling);
  if (options.key_bits < 1 || options.key_bits > 32)
    throw Error{ErrorCode::invalid_argument, "sorter",
                fmt::format("key_bits is from 1 to 32, not {}", options.key_bits)};
  if (work.limit > state.capacity)
    throw Error{ErrorCode::out_of_range, keys.label(),
                fmt::format("may have {} keys, and the sorter's capacity is {}", work.limit, state.capacity),
                "call reserve, or pass a smaller count"};
  if (values && !state.with_values)
    throw Error{ErrorCode::invalid_argument, "sorter", "was made for keys alone", "set with_values"};
  if (values) check_apart(*values, work.limit, keys, work.limit);
  const Pairs pairs{&keys, values ? &*values : &keys};
  for (const Words* array : {pairs.keys, pairs.values}) {
    check_array(*array, work.limit, Access::read_write);
    if (options.count.counter) check_outside(*options.count.counter, *array, work.limit);
  }
  // The first launch sees only the keys.
  work.dry().run(queue, state.copy_words, state.tiling, keys, *pairs.values);
  state.sort(queue, pairs, values ? 1 : 0, options.order, options.key_bits, work);
}

}  // namespace baton::compute::detail
