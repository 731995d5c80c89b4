#include "selection.hpp"

namespace baton::interop {

Interop::Interop(const render::Context& gl, const Options& options)
    : session_{Selection{gl, options.device}.choose(options.route, options.log)} {}

Route Interop::route() const {
  return session_->route;
}

std::span<const Verdict> Interop::verdicts() const {
  return session_->verdicts;
}

const compute::Context& Interop::context() const {
  return session_->driver->cl;
}

void Interop::provide_storage() const {
  session_->driver->gl.add_storage_provider(session_->driver);
}

std::shared_ptr<Binding> Interop::bind_buffer(const render::RawBuffer& buffer, Access access) const {
  return std::make_shared<Binding>(session_, buffer.alias(), access, false);
}

SharedImage Interop::bind(const render::Texture& texture, Access access) const {
  return SharedImage{std::make_shared<Binding>(session_, texture.alias(), access, false)};
}

SharedBuffer<std::byte> Interop::bind_pixels(const render::Texture& texture, Access access) const {
  return SharedBuffer<std::byte>{std::make_shared<Binding>(session_, texture.alias(), access, true)};
}

std::vector<Verdict> survey_routes(const render::Context& gl, const std::optional<compute::Device>& device) {
  return Selection{gl, device}.survey();
}

}  // namespace baton::interop
