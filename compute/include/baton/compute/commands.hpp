#pragma once

#include <concepts>

#include <glm/ext/vector_float4.hpp>

#include <baton/compute/detail/enqueue.hpp>

namespace baton::compute {

/// An `Image` or an `ImageRegion`.
template <class T>
concept ImagePart = std::same_as<T, Image> || std::same_as<T, ImageRegion>;

/// What transfers take: a `Buffer` or slice, a `Rectangle` of one, an `Image` or an `ImageRegion`.
template <class T>
concept DevicePart = requires(const T& part) { detail::region_of(part); };

/// Buffers exchange elements of one type only. Images are untyped.
template <class A, class B>
concept SameElements =
    ImagePart<A> || ImagePart<B> || std::same_as<typename A::value_type, typename B::value_type>;

/// Where a migration takes its objects, and whether their contents come along.
struct Migration {
  bool to_host = false;       ///< Otherwise to the queue's device.
  bool keep_contents = true;  ///< Otherwise only the place is prepared.
};

/// The commands that touch no host memory. None of them blocks. On a `Queue` they return nothing and cost
/// no event; after `Queue::async` they return an `Event`.
template <class Self, class Result>
class Commands {
 public:
  /// Launches `kernel` over `range`, once the arguments are known to fit its signature.
  template <class... Arguments>
    requires(!(std::convertible_to<const Arguments&, std::span<const Argument>> || ...))
  Result run(const Kernel& kernel, const Range& range, const Arguments&... arguments) {
    return run(kernel, range, std::array<Argument, sizeof...(Arguments)>{Argument::of(arguments)...});
  }
  /// The same, for a list of arguments that is put together at run time.
  Result run(const Kernel& kernel, const Range& range, std::span<const Argument> arguments) {
    return self().submit(detail::launch, kernel, range, arguments);
  }

  /// Copies all of `from` to the start of `to`, without converting. A buffer may be larger than the image
  /// that it fills. The two must not overlap.
  template <DevicePart From, DevicePart To>
    requires SameElements<From, To>
  Result copy(const From& from, const To& to) {
    return self().submit(detail::copy, detail::region_of(from), detail::region_of(to));
  }

  /// Sets every element. `T` may have any size.
  template <class T>
  Result fill(const Buffer<T>& buffer, const std::type_identity_t<T>& value) {
    return self().submit(detail::fill_buffer, detail::region_of(buffer), std::as_bytes(std::span{&value, 1}));
  }
  /// Sets every pixel: with an `ivec4` or `uvec4` for integer channels, and a `vec4` for the rest.
  template <ImagePart Part, class Channel = float>
    requires(sizeof(Channel) == 4)
  Result fill(const Part& image, const glm::vec<4, Channel>& color) {
    return self().submit(detail::fill_image, detail::region_of(image), value_type_of<Channel>.scalar, &color);
  }

  /// Moves objects to where they will be needed, ahead of time.
  template <std::derived_from<Memory>... Objects>
  Result migrate(Migration how, const Objects&... objects) {
    return self().submit(detail::migrate, std::array<const Memory*, sizeof...(Objects)>{&objects...},
                         how.to_host, how.keep_contents);
  }

  /// Holds later commands back until the events that were given to `async`, or else all earlier commands,
  /// are complete.
  Result barrier() { return self().submit(detail::barrier); }

  /// An event that completes with the events that were given to `async`, or else with all earlier commands.
  Event marker() {
    Event done;
    detail::marker(self().submission(&done));
    return done;
  }

 private:
  friend Self;
  Commands() = default;
  Self& self() { return static_cast<Self&>(*this); }
};

}  // namespace baton::compute
