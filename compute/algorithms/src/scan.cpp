#include <fmt/core.h>

#include <baton/compute/algorithms/scan.hpp>

#include "block_totals.hpp"
#include "checks.hpp"

namespace baton::compute::detail {
namespace {

std::string preamble(NumberType type, Operation operation) {
  const auto define = [](std::string_view name, std::string_view combine, std::string_view identity) {
    return fmt::format("#define T {}\n#define COMBINE {}\n#define IDENTITY {}", name, combine, identity);
  };
  // Signed sums are done unsigned, where overflow is defined and the bits are the same.
  if (operation == Operation::sum) return define(type == NumberType::floating ? "float" : "uint", "SUM", "0");
  const bool least = operation == Operation::min;
  if (type == NumberType::floating)
    return least ? define("float", "fmin", "INFINITY") : define("float", "fmax", "-INFINITY");
  if (type == NumberType::signed_int)
    return least ? define("int", "min", "INT_MAX") : define("int", "max", "INT_MIN");
  return least ? define("uint", "min", "UINT_MAX") : define("uint", "max", "0");
}

}  // namespace

struct WordScanner::State {
  State(Context owner, NumberType type, Operation operation)
      : context{std::move(owner)},
        program{tiling.build(context, "algorithms/scan.cl", preamble(type, operation))} {}

  void scan(Queue& queue, const Words& input, const Words& output, std::uint32_t inclusive,
            const Words& total, std::uint32_t total_index, const Workload& work) const {
    totals.fold_if_several(queue, input, work)
        .run(queue, scan_blocks, tiling, input, output, inclusive, totals.buffer(), total, total_index);
  }

  void finish(Queue& queue, std::size_t groups, std::uint32_t blocks, const Words& result,
              std::uint32_t index) const {
    tiling.run(queue, finish_reduction, groups, totals.buffer(), blocks, result, index);
  }

  Context context;
  Tiling tiling{context, Algorithm::scan};
  Program program;
  BlockTotals totals{context, program, tiling};
  Kernel scan_blocks = program.kernel("scan_blocks");
  Kernel finish_reduction = program.kernel("finish_reduction");
};

WordScanner::WordScanner(const Context& context, NumberType type, Operation operation)
    : state_{std::make_unique<State>(context, type, operation)} {
  for (const Device& device : context.devices()) {
    Queue queue{context, {.device = device}};
    const Words& any = state_->totals.buffer();
    state_->scan(queue, any, any, 0, any, state_->totals.spare_index(), Workload::rehearsal(any));
    state_->finish(queue, 1, 0, any, 0);
    queue.finish();
  }
}

WordScanner::WordScanner(WordScanner&&) noexcept = default;
WordScanner& WordScanner::operator=(WordScanner&&) noexcept = default;
WordScanner::~WordScanner() = default;

void WordScanner::scan(Queue& queue, const Words& input, const Words& output, bool inclusive,
                       const Count& count, const Word* total) {
  const Workload work = checked_workload(state_->context, queue, input, count, state_->tiling);
  check_array(output, work.limit, Access::write_only);
  check_apart_or_same(output, input, work.limit);
  if (count.counter) check_outside(*count.counter, output, work.limit);
  const std::uint32_t index =
      total ? checked_index(*total, Access::write_only) : state_->totals.spare_index();
  if (total) {
    check_outside(*total, input, work.limit);
    check_outside(*total, output, work.limit);
  }
  const Words& total_buffer = total ? total->buffer : state_->totals.buffer();
  for (const Workload& launch : {work.dry(), work})
    state_->scan(queue, input, output, inclusive ? 1 : 0, total_buffer, index, launch);
}

void WordScanner::reduce(Queue& queue, const Words& input, const Word& result, const Count& count) {
  const Workload work = checked_workload(state_->context, queue, input, count, state_->tiling);
  const std::uint32_t index = checked_index(result, Access::write_only);
  state_->finish(queue, 0, work.groups, result.buffer, index);
  state_->totals.fold(queue, input, work);
  state_->finish(queue, 1, work.groups, result.buffer, index);
}

}  // namespace baton::compute::detail
