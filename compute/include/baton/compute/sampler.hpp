#pragma once

#include <baton/compute/context.hpp>

namespace baton::compute {

/// What a read outside the image gives. The two that repeat need normalised coordinates.
enum class Addressing : unsigned { none = 0x1130, clamp_to_edge, clamp_to_border, repeat, mirrored_repeat };
/// How a sampler reads between pixels.
enum class Filter : unsigned { nearest = 0x1140, linear };

/// What a new `Sampler` is to be.
struct SamplerDescriptor {
  bool normalized_coordinates = false;
  Addressing addressing = Addressing::clamp_to_edge;
  Filter filter = Filter::nearest;
};

/// The value of a kernel's `sampler_t` argument. Copies refer to the same one.
class Sampler {
 public:
  explicit Sampler(const Context& context, const SamplerDescriptor& descriptor = {});
  /// Adds a reference to a sampler that was made elsewhere.
  static Sampler wrap(const Context& context, _cl_sampler* native);

  const Context& context() const { return context_; }
  _cl_sampler* native() const { return handle_.get(); }

 private:
  Sampler(_cl_sampler* adopted, Context context);
  Context context_;
  std::shared_ptr<_cl_sampler> handle_;
};

}  // namespace baton::compute
