#include <bit>
#include <cfloat>
#include <cmath>

#include <fmt/core.h>
#include <glm/vec4.hpp>

#include <baton/compute/algorithms/histogram.hpp>
#include <baton/core/error.hpp>

#include "checks.hpp"

namespace baton::compute::detail {
namespace {

// A float holds every bin's number up to here.
constexpr std::size_t max_bins = std::size_t{1} << 24;

/// The arguments of `bin_of` in histogram.cl.
struct Binning {
  glm::uvec4 range{};
  std::uint32_t whole_bins_per_unit = 0;
};

Error bad_interval(Interval interval, std::string_view advice) {
  return {ErrorCode::invalid_argument, "histogram",
          fmt::format("cannot divide the interval from {} to {}", interval.lower, interval.upper), advice};
}

Binning float_binning(Interval interval, std::uint32_t bins) {
  constexpr std::string_view advice =
      "its bounds, its width and the bins to a unit must be finite floats, "
      "with the lower bound first";
  const auto is_bound = [](double x) { return std::abs(x) <= FLT_MAX; };
  if (!is_bound(interval.lower) || !is_bound(interval.upper)) throw bad_interval(interval, advice);
  const auto lower = static_cast<float>(interval.lower);
  const auto upper = static_cast<float>(interval.upper);
  const double width = double{upper} - lower;
  if (width <= 0 || width > FLT_MAX || bins / width > FLT_MAX) throw bad_interval(interval, advice);
  // Rounded up, so that a value on an edge falls in the bin that starts there.
  auto scale = static_cast<float>(bins / width);
  if (scale < bins / width) scale = std::nextafter(scale, FLT_MAX);
  return {std::bit_cast<glm::uvec4>(glm::vec4{lower, upper, scale, 0})};
}

Binning integer_binning(Interval interval, std::uint32_t bins, NumberType type) {
  const double least = type == NumberType::signed_int ? -0x1p31 : 0;
  const auto is_bound = [&](double x) { return x >= least && x <= least + 0x1p32 && x == std::floor(x); };
  if (!is_bound(interval.lower) || !is_bound(interval.upper) || interval.lower >= interval.upper)
    throw bad_interval(interval,
                       fmt::format("its bounds must be whole, from {:.0f} to {:.0f}, the lower first", least,
                                   least + 0x1p32));
  const auto width = static_cast<std::uint64_t>(interval.upper - interval.lower);
  // Long division of bins by width, to 64 bits after the point.
  const std::uint64_t first = (bins % width) << 32;
  const std::uint64_t second = (first % width) << 32;
  return {{static_cast<std::int64_t>(interval.lower), width - 1, first / width, (second + width - 1) / width},
          static_cast<std::uint32_t>(bins / width)};
}

std::uint32_t checked_bins(std::size_t bins) {
  if (bins == 0 || bins > max_bins)
    throw Error{ErrorCode::invalid_argument, "histogram",
                fmt::format("has from 1 to {} bins, not {}", max_bins, bins)};
  return static_cast<std::uint32_t>(bins);
}

}  // namespace

struct WordHistogram::State {
  State(Context owner, NumberType value_type, std::size_t bin_count)
      : context{std::move(owner)}, type{value_type}, bins{checked_bins(bin_count)} {}

  std::string preamble() const {
    return fmt::format("#define BINS {}u\n#define LOCAL_BINS {:d}\n#define FLOAT_VALUES {:d}", bins,
                       bins * sizeof(std::uint32_t) <= tiling.local_bytes / 2, type == NumberType::floating);
  }

  void tally(Queue& queue, const Words& input, const Binning& binning, const Words& counts,
             const Workload& work) const {
    work.run(queue, count_into_bins, tiling, input, counts, binning.range, binning.whole_bins_per_unit);
  }

  Context context;
  NumberType type;
  std::uint32_t bins;
  Tiling tiling{context, Algorithm::histogram};
  Kernel count_into_bins =
      tiling.build(context, "algorithms/histogram.cl", preamble()).kernel("count_into_bins");
};

WordHistogram::WordHistogram(const Context& context, NumberType type, std::size_t bins)
    : state_{std::make_unique<State>(context, type, bins)} {
  for (const Device& device : context.devices()) {
    Queue queue{context, {.device = device}};
    const Words any{context, {.count = 1}};
    queue.fill(any, 0);
    state_->tally(queue, any, {}, any, Workload::rehearsal(any));
    queue.finish();
  }
}

WordHistogram::WordHistogram(WordHistogram&&) noexcept = default;
WordHistogram& WordHistogram::operator=(WordHistogram&&) noexcept = default;
WordHistogram::~WordHistogram() = default;

void WordHistogram::tally(Queue& queue, const Words& input, Interval interval, const Words& counts,
                          const Count& count) {
  const State& state = *state_;
  const Workload work = checked_workload(state.context, queue, input, count, state.tiling);
  if (counts.size() != state.bins)
    throw Error{ErrorCode::out_of_range, counts.label(),
                fmt::format("has {} elements, and the histogram has {} bins", counts.size(), state.bins)};
  check_array(counts, state.bins, Access::read_write);
  check_apart(counts, state.bins, input, work.limit);
  if (count.counter) check_outside(*count.counter, counts, state.bins);
  const Binning binning = state.type == NumberType::floating
                              ? float_binning(interval, state.bins)
                              : integer_binning(interval, state.bins, state.type);
  state.tally(queue, input, binning, counts, work.dry());
  keep_order(queue);
  queue.fill(counts, 0);
  state.tally(queue, input, binning, counts, work);
}

}  // namespace baton::compute::detail
