#pragma once

#include "tiling.hpp"

namespace baton::compute::detail {

/// The host's side of kernels/algorithms/fold.cl: the first launch of a reduction, scan or compaction.
class BlockTotals {
 public:
  BlockTotals(const Context& context, const Program& program, const Tiling& tiling)
      : tiling_{tiling},
        fold_{program.kernel("fold_blocks")},
        totals_{context, {.count = tiling.max_groups + 2, .label = "block totals"}} {}

  /// Returns `work` with its count moved to where the next launch cannot overwrite it.
  Workload fold(Queue& queue, const Words& input, const Workload& work) const {
    work.run(queue, fold_, tiling_, input, totals_);
    return {&totals_, work.groups, work.limit, work.groups};
  }

  /// A block needs only the totals of those before it, so a lone one needs none.
  Workload fold_if_several(Queue& queue, const Words& input, const Workload& work) const {
    return work.groups > 1 ? fold(queue, input, work) : work;
  }

  const Words& buffer() const { return totals_; }
  /// An element of the buffer that takes a result which nobody asked for.
  std::uint32_t spare_index() const { return tiling_.max_groups + 1; }

 private:
  Tiling tiling_;
  Kernel fold_;
  Words totals_;
};

}  // namespace baton::compute::detail
