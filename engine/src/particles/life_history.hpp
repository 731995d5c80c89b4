#pragma once

#include <baton/engine/scene.hpp>

#include "particles/stream.hpp"
#include "particles/ticks.hpp"

namespace baton {

/// The lifetimes that an emitter had before, for as long as particles born under them may be alive. A
/// particle stores no lifetime, so kernels look its range up by its birth.
class LifeHistory {
 public:
  /// `lifetime` held for the births up to and with `until`.
  void add(Interval lifetime, Ticks until) { changes_.push_back({lifetime, until}); }
  /// The number that the next change will have.
  std::size_t end() const { return forgotten_ + changes_.size(); }
  void forget_before(Ticks tick);

  /// The emitter's batches must come next in the stream. False if there was nothing to write.
  bool write(Stream& stream) const;
  /// Points the emitter's `nth` batch to the changes from number `first` on.
  void describe(device::Batch& batch, std::uint32_t nth, std::size_t first) const;

 private:
  struct Change {
    Interval lifetime;
    Ticks until;
  };
  std::vector<Change> changes_;
  std::size_t forgotten_ = 0;
};

}  // namespace baton
