#include <fmt/core.h>

#include <baton/compute/algorithms/compact.hpp>

#include "block_totals.hpp"
#include "checks.hpp"

namespace baton::compute::detail {
namespace {

// The condition has a line to itself, so that it may end in a comment.
std::string preamble(NumberType type, std::string_view condition) {
  return fmt::format(
      "uint keeps(uint word) {{\n  const {0} x = as_{0}(word);\n  return (\n{1}\n  ) != 0;\n}}",
      opencl_name(type), condition);
}

}  // namespace

struct WordCompactor::State {
  State(Context owner, NumberType type, std::string_view condition)
      : context{std::move(owner)},
        program{tiling.build(context, "algorithms/compact.cl", preamble(type, condition))} {}

  void compact(Queue& queue, const Words& tested, const std::optional<Words>& values, const Words& output,
               const Words& kept, std::uint32_t kept_index, const Workload& work) const {
    totals.fold_if_several(queue, tested, work)
        .run(queue, compact_blocks, tiling, tested, values ? *values : tested, values ? 0u : 1u, output,
             totals.buffer(), kept, kept_index);
  }

  Context context;
  Tiling tiling{context, Algorithm::compact};
  Program program;
  BlockTotals totals{context, program, tiling};
  Kernel compact_blocks = program.kernel("compact_blocks");
};

WordCompactor::WordCompactor(const Context& context, NumberType tested_type, std::string_view condition)
    : state_{std::make_unique<State>(context, tested_type, condition)} {
  for (const Device& device : context.devices()) {
    Queue queue{context, {.device = device}};
    const Words& any = state_->totals.buffer();
    state_->compact(queue, any, {}, any, any, state_->totals.spare_index(), Workload::rehearsal(any));
    queue.finish();
  }
}

WordCompactor::WordCompactor(WordCompactor&&) noexcept = default;
WordCompactor& WordCompactor::operator=(WordCompactor&&) noexcept = default;
WordCompactor::~WordCompactor() = default;

void WordCompactor::compact(Queue& queue, const Words& tested, const std::optional<Words>& values,
                            const Words& output, const Word& kept, const Count& count) {
  const Workload work = checked_workload(state_->context, queue, tested, count, state_->tiling);
  const std::uint32_t kept_index = checked_index(kept, Access::write_only);
  check_array(output, work.limit, Access::write_only);
  check_outside(kept, output, work.limit);
  if (count.counter) check_outside(*count.counter, output, work.limit);
  for (const Words* input : {&tested, values ? &*values : &tested}) {
    check_array(*input, work.limit, Access::read_only);
    check_apart(output, work.limit, *input, work.limit);
    check_outside(kept, *input, work.limit);
  }
  for (const Workload& launch : {work.dry(), work})
    state_->compact(queue, tested, values, output, kept.buffer, kept_index, launch);
}

}  // namespace baton::compute::detail
