#include "frame/view_state.hpp"

#include <fmt/core.h>

#include <baton/render/copy.hpp>

namespace baton {
namespace {

using render::Format;

[[noreturn]] void refuse(std::string_view problem, std::string_view advice = {}) {
  throw Error{ErrorCode::invalid_argument, "view", problem, advice};
}

}  // namespace

bool ViewState::resolve(const View& view, const ViewNeeds& needs) {
  if (view.color.screen_size || view.depth.screen_size)
    refuse("the screen can only be its output", "draw the scene into a texture");
  // Before the pictures are looked at, since a minimised host may have left them with no storage.
  const glm::uvec2 screen = view.output.screen_size.value_or(glm::uvec2{1});
  if (screen.x == 0 || screen.y == 0) return false;
  const auto find = [&](const Picture& picture) {
    return picture.is_empty() || picture.screen_size ? nullptr : &pictures_.find(picture);
  };
  color_ = find(view.color);
  depth_ = find(view.depth);
  output_ = view.output.is_empty() ? color_ : find(view.output);
  is_for_screen_ = view.output.screen_size.has_value();
  if (!output_ && !is_for_screen_) refuse("has neither a colour nor an output");

  size_ = output_ ? output_->texture.size() : view.output.screen_size.value_or(glm::uvec2{});
  viewport_ = view.viewport.value_or(Viewport{.size = size_});
  if (viewport_.size.x == 0 || viewport_.size.y == 0) return false;
  check_pictures();
  constants_ = view_constants(view.camera, viewport_.size);

  if (is_for_screen_) output_ = own_texture(own_output_, Format::rgba8, "screen picture");
  // Sprites are summed in full floats when that is what the host asked for.
  if (!color_ && needs.painting) {
    const bool is_wide = picture_format(output_->texture) == device::PICTURE_RGBA32F;
    color_ = own_texture(own_color_, is_wide ? Format::rgba32f : Format::rgba16f, "sprites",
                         depth_ ? depth_->texture.samples() : 1);
  } else {
    own_color_.reset();
  }
  if (!depth_ && color_ && needs.depth_buffer) {
    depth_ = own_texture(own_depth_, Format::depth32f, "mesh depth", color_->texture.samples());
  } else {
    own_depth_.reset();
  }
  return true;
}

void ViewState::check_pictures() const {
  using Role = std::pair<const Entry*, std::string_view>;
  for (const auto& [entry, role] : {Role{color_, "color"}, Role{depth_, "depth"}, Role{output_, "output"}}) {
    if (!entry) continue;
    const render::Texture& texture = entry->texture;
    if (!texture.is_flat()) refuse(texture.label() + " is not a 2D picture");
    if (texture.size() != size_)
      refuse(fmt::format("{} is {}x{}, but the output is {}x{}", texture.label(), texture.size().x,
                         texture.size().y, size_.x, size_.y));
    const bool is_depth = role == "depth";
    if (render::format_info(texture.format()).is_depth != is_depth ||
        (!is_depth && picture_format(texture) == device::PICTURE_R32F))
      refuse(fmt::format("{} is {}, which does not suit its place as `{}`", texture.label(),
                         render::format_info(texture.format()).name, role),
             is_depth ? "give a depth format" : "give an 8-bit or float format with three or four channels");
  }
  if (glm::any(glm::greaterThan(glm::u64vec2{viewport_.origin} + glm::u64vec2{viewport_.size},
                                glm::u64vec2{size_})))
    refuse(fmt::format("its viewport leaves the picture of {}x{}", size_.x, size_.y));
}

PictureCache::Entry* ViewState::own_texture(std::optional<render::Texture>& texture, Format format,
                                            const char* label, unsigned samples) {
  if (!texture || texture->format() != format || texture->samples() != samples) {
    interop_.provide_storage();
    texture.emplace(gl_,
                    render::TextureDescriptor{
                        .size = size_, .format = format, .shared = true, .label = label, .samples = samples});
  } else if (texture->size() != size_) {
    interop_.provide_storage();
    texture->resize(size_);
  }
  return &pictures_.find(*texture);
}

Canvas ViewState::begin_painting(const View& view) {
  const render::Texture& color = color_->texture;
  const bool is_same =
      target_ && target_->color.is_alias_of(color) && target_->depth.has_value() == (depth_ != nullptr) &&
      (!target_->depth || target_->depth->is_alias_of(depth_->texture)) && target_->color.size() == size_;
  if (!is_same)
    target_ = depth_ ? Target{color.alias(), depth_->texture.alias(), {color, depth_->texture}}
                     : Target{color.alias(), std::nullopt, render::Framebuffer{color}};
  if (own_color_) target_->framebuffer.clear_color({0, 0, 0, 1});
  if (own_depth_) target_->framebuffer.clear_depth(view.camera.reversed_depth ? 0 : 1);
  was_painted_ = true;

  const render::FormatInfo& format = render::format_info(color.format());
  return {target_->framebuffer,
          view.camera,
          viewport_,
          depth_ != nullptr,
          format.plain == Format::rgba8 && !format.is_srgb,
          nullptr};
}

// A copy, because the depth buffer itself is attached, and may be multisampled or set up for comparisons.
const render::Texture* ViewState::copy_depth() {
  if (!depth_) return nullptr;
  if (!depth_values_)
    depth_values_.emplace(
        gl_, render::TextureDescriptor{.size = size_, .format = Format::r32f, .label = "soft depth"});
  depth_values_->resize(size_);
  render::copy(depth_->texture, *depth_values_);
  return &*depth_values_;
}

void ViewState::request_pictures(const ViewNeeds& needs, compute::Queue& queue) {
  // The engine's own textures hold an old frame unless they were painted for this one.
  if (!std::exchange(was_painted_, false)) {
    if (own_color_) color_ = nullptr;
    if (own_depth_) depth_ = nullptr;
  }
  uses_depth_ = depth_ != nullptr && needs.depth_in_kernels;
  uses_splats_ = needs.splats != 0;
  constexpr std::uint64_t largest_total = (std::uint64_t{1} << 41) - 1;
  constants_.splat_share =
      static_cast<std::uint32_t>(largest_total / std::max<std::uint64_t>(needs.splats, 1024));
  const std::size_t pixels = std::size_t{viewport_.size.x} * viewport_.size.y;
  if (uses_splats_ && (!splats_ || splats_->pixels() < pixels)) splats_.emplace(queue, pixels);

  if (color_) color_->is_read = true;
  if (uses_depth_) depth_->is_read = true;
  output_->is_written = true;
  if (viewport_.size != size_ && !is_for_screen_) output_->is_read = true;  // the rest of it must be kept
}

ViewInputs ViewState::inputs(unsigned id, const interop::Held& held, const AbsentPicture& absent) const {
  const auto picture = [&](const Entry* entry) {
    return entry ? PictureCache::held(held, *entry, viewport_.origin) : absent.held();
  };
  ViewInputs inputs{id,
                    constants_,
                    picture(color_),
                    picture(uses_depth_ ? depth_ : nullptr),
                    picture(output_),
                    uses_splats_ && splats_ ? &*splats_ : nullptr};
  inputs.constants.depth = inputs.depth.layout;
  return inputs;
}

void ViewState::present() {
  if (!is_for_screen_) return;
  if (!screen_ || screen_->size() != size_) screen_ = render::Framebuffer::screen(gl_, size_);
  render::copy(output_->texture, *screen_, glm::uvec4{viewport_.origin, viewport_.size});
}

}  // namespace baton
