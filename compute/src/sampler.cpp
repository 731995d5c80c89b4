#include <baton/compute/sampler.hpp>

#include "handles.hpp"

namespace baton::compute {
namespace {

cl_sampler create(const Context& context, const SamplerDescriptor& descriptor) {
  if (!context.device().info().has_images)
    throw Error{ErrorCode::unsupported, "sampler", "the device has no images"};
  if (descriptor.addressing >= Addressing::repeat && !descriptor.normalized_coordinates)
    throw Error{ErrorCode::invalid_argument, "sampler", "repeating needs normalized_coordinates"};
  cl_int status = CL_SUCCESS;
  cl_sampler sampler =
      clCreateSampler(context.native(), descriptor.normalized_coordinates ? CL_TRUE : CL_FALSE,
                      static_cast<cl_addressing_mode>(descriptor.addressing),
                      static_cast<cl_filter_mode>(descriptor.filter), &status);
  check(status, "sampler", "clCreateSampler");
  return sampler;
}

}  // namespace

Sampler::Sampler(cl_sampler adopted, Context context)
    : context_{std::move(context)}, handle_{adopted, clReleaseSampler} {}

Sampler::Sampler(const Context& context, const SamplerDescriptor& descriptor)
    : Sampler{create(context, descriptor), context} {}

Sampler Sampler::wrap(const Context& context, cl_sampler native) {
  require_handle_of(context, clGetSamplerInfo, native, CL_SAMPLER_CONTEXT, "sampler");
  check(clRetainSampler(native), "sampler", "clRetainSampler");
  return Sampler{native, context};
}

}  // namespace baton::compute
