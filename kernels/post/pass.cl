// What the kernels of one pass share. The host defines:
//   EFFECTS                          statements that take `color` through the pass's effects
//   EXTRA_INPUTS, EXTRA_INPUT_NAMES  their tables, and the memory of their surveys
//   GROUP_WIDTH, GROUP_HEIGHT        a work group's items
//   ITEM_WIDTH, ITEM_HEIGHT          a work item's pixels
#include "engine/splats.cl"
#include "post/pixel.cl"

// A pass starts from `stored`, or without that from `scene` and the splats.
#define PASS_INPUTS                                                                                        \
  global const float4 *restrict stored, READ_PICTURE scene, global ulong *sums, global ulong *spill, \
      READ_PICTURE depth EXTRA_INPUTS
#define PASS_INPUT_NAMES stored, scene, sums, spill, depth EXTRA_INPUT_NAMES
#define SURVEY_KERNEL(name) kernel void name(const PostConstants frame, PASS_INPUTS)

#define VIEW_SIZE ((int2)(frame.view.width, frame.view.height))
// The parameters of the effect that a survey is for, to initialise a struct with.
#define SURVEY_SETTINGS(Type, name)    \
  const float4* values = frame.values; \
  const Type name = {SURVEY_ARGUMENTS}

#define FOR_EACH_PIXEL(at, size)                                                                \
  for (int2 first = (int2)(get_global_id(0) * ITEM_WIDTH, get_global_id(1) * ITEM_HEIGHT),      \
            end = AT_MOST(first + (int2)(ITEM_WIDTH, ITEM_HEIGHT), size), at = first;           \
       at.y < end.y; at.y = ITEM_HEIGHT == 1 ? end.y : at.y + 1)                                \
    for (at.x = first.x; at.x < end.x; at.x = ITEM_WIDTH == 1 ? end.x : at.x + 1)

#define GROUP_ITEMS (GROUP_WIDTH * GROUP_HEIGHT)
#define GROUP_ITEM ((int)(get_local_id(1) * GROUP_WIDTH + get_local_id(0)))
#define GROUP_AT ((int2)(get_group_id(0), get_group_id(1)))
// Shares `count` turns among a group's items.
#define FOR_EACH_IN_GROUP(i, count) for (int i = GROUP_ITEM; i < (count); i += GROUP_ITEMS)

// A pixel after EFFECTS. Only the pass's last kernel clears the splats: surveys come before it.
INLINE float4 shade(const PostConstants* frame, PASS_INPUTS, int2 at, bool clears_splats) {
  const ViewConstants* view = &frame->view;
  const float4* values = frame->values;
  const Source source = {stored, (int2)(view->width, view->height), frame->is_wide};
  float4 start = (float4)(0, 0, 0, 1);
  if (stored) {
    start = stored_at(source, at);
  } else if (frame->color.format != PICTURE_ABSENT) {
    start = read_picture(scene, frame->color, at);
    if (frame->color.format == PICTURE_RGBA8) start.xyz = decode_srgb(start.xyz);
  }
  float3 color = start.xyz;
  if (sums) {
    const uint index = at.y * view->width + at.x;
    color += clears_splats ? take_splats(sums, spill, index) : peek_splats(sums, spill, index);
  }
  Pixel pixel = {at, source.size, start.w, frame->is_display, frame};
  EFFECTS
  return (float4)(color, start.w);
}

// For surveys: the colour that their effect is given.
#define COLOR_SO_FAR(at) shade(&frame, PASS_INPUT_NAMES, at, false).xyz
