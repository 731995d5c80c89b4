#include "post/shape.hpp"

#include <algorithm>

#include "frame/view_inputs.hpp"

namespace baton::post {

Shape::Shape(const compute::Device& device) : is_cpu{pictures_are_buffers(device)} {
  if (is_cpu) return;
  const int items = static_cast<int>(std::min<std::size_t>(device.info().max_group_size, 256));
  lanes = 2;
  group = {std::min(items, 32), std::max(items / 32, 1)};
  item = {1, 1};
  down_tile = {30, 32};
  up_tile = {64, 32};
  strip_height = 4;
}

compute::Defines Shape::defines() const {
  return {{"PICTURES_ARE_BUFFERS", is_cpu ? 1 : 0},
          {"LANES", lanes},
          {"GROUP_WIDTH", group.x},
          {"GROUP_HEIGHT", group.y},
          {"ITEM_WIDTH", item.x},
          {"ITEM_HEIGHT", item.y},
          {"DOWN_WIDTH", down_tile.x},
          {"DOWN_HEIGHT", down_tile.y},
          {"UP_WIDTH", up_tile.x},
          {"UP_HEIGHT", up_tile.y},
          {"STRIP_HEIGHT", strip_height}};
}

}  // namespace baton::post
