#include "particles/reporter.hpp"

#include <bit>

namespace baton {
namespace {

template <class T>
T read_at(std::span<const std::byte> report, std::size_t index) {
  T value;
  std::memcpy(&value, &report[index * sizeof(device::Event)], sizeof value);
  return value;
}

// The inverse of `ordered_bits` in kernels/particles/ring.cl.
float from_ordered_bits(std::uint32_t bits) {
  return std::bit_cast<float>(bits >> 31 != 0 ? bits & 0x7FFFFFFF : ~bits);
}

EmitterStatistics summarise(const device::Tally& tally, const Reporter::Planned& planned,
                            std::uint64_t events_lost) {
  const std::uint64_t dropped = tally.dropped + planned.without_slot;
  EmitterStatistics result{tally.live, planned.due + tally.sub_emitter_births - dropped, dropped,
                           events_lost};
  for (int axis = 0; axis < 3 && tally.live != 0; ++axis) {
    result.bounds_max[axis] = from_ordered_bits(tally.highest[axis]);
    result.bounds_min[axis] = -from_ordered_bits(tally.highest[axis + 3]);
  }
  return result;
}

}  // namespace

void Reporter::send(compute::Queue& queue, std::span<const Pool> pools, std::span<const Planned> planned,
                    Ticks now, bool counted, std::vector<ParticleEvent>& events) {
  while (letters_.size() < transfers_in_flight) {
    Letter letter{.planned = std::vector<Planned>(pools.size())};
    for (const Pool& pool : pools) letter.reports.emplace_back(queue, pool.report().size());
    letters_.push_back(std::move(letter));
  }
  events_lost_.resize(pools.size());
  if (sent_ - opened_ == letters_.size()) open_oldest(events);

  Letter& letter = letters_[sent_++ % letters_.size()];
  letter.tick = now;
  letter.counted = counted;
  std::ranges::copy(planned, letter.planned.begin());
  for (std::size_t i = 0; i < pools.size(); ++i) {
    constexpr std::size_t kept = offsetof(device::Tally, live);
    letter.reports[i].download(queue, pools[i].report());
    queue.fill(pools[i].report().slice(kept, sizeof(device::Tally) - kept), std::byte{});
  }
}

void Reporter::receive(std::vector<ParticleEvent>& events, bool wait) {
  while (opened_ != sent_ &&
         (wait || std::ranges::all_of(letters_[opened_ % letters_.size()].reports, &Staging::is_idle)))
    open_oldest(events);
}

void Reporter::open_oldest(std::vector<ParticleEvent>& events) {
  Letter& letter = letters_[opened_++ % letters_.size()];
  if (letter.counted && !statistics_)
    statistics_ = Statistics{.emitters = std::vector<EmitterStatistics>(letter.reports.size())};
  for (std::size_t emitter = 0; emitter < letter.reports.size(); ++emitter) {
    const std::span<const std::byte> report = letter.reports[emitter].bytes();
    const auto tally = read_at<device::Tally>(report, 0);
    const std::size_t delivered = std::min<std::size_t>(tally.events, device::MOST_REPORTED_EVENTS);
    events_lost_[emitter] += tally.events - delivered;
    for (std::size_t i = 1; i <= delivered; ++i) {
      const auto event = read_at<device::Event>(report, i);
      const Ticks tick =
          letter.tick + static_cast<std::int32_t>(event.tick - static_cast<std::uint32_t>(letter.tick));
      const auto trigger = static_cast<Trigger>(event.trigger);
      events.push_back(
          {{effect_, event.instance_id},
           emitter,
           trigger,
           seconds_at(tick),
           event.position,
           event.velocity,
           trigger == Trigger::collision ? glm::normalize(glm::vec3{event.extra}) : glm::vec3{0}});
    }
    if (!letter.counted || !statistics_) continue;
    statistics_->time = seconds_at(letter.tick);
    statistics_->emitters[emitter] = summarise(tally, letter.planned[emitter], events_lost_[emitter]);
  }
}

}  // namespace baton
