#include "engine/picture.cl"
#include "engine/splats.cl"

kernel void gather(int2 size, READ_PICTURE color, PictureLayout layout, global ulong* sums,
                   global ulong* spill, global float4* scene) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (pixel.x >= size.x || pixel.y >= size.y) return;
  const size_t index = (size_t)pixel.y * size.x + pixel.x;
  float4 value = layout.format == PICTURE_ABSENT ? (float4)(0, 0, 0, 1) : read_picture(color, layout, pixel);
  if (layout.format == PICTURE_RGBA8)
    value.xyz = select(pow((value.xyz + 0.055f) / 1.055f, 2.4f), value.xyz / 12.92f, value.xyz <= 0.04045f);
  if (sums) value.xyz += take_splats(sums, spill, index);
  scene[index] = value;
}

kernel void deliver(int2 size, global const float4* scene, WRITE_PICTURE output, PictureLayout layout) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  if (pixel.x >= size.x || pixel.y >= size.y) return;
  float4 value = scene[(size_t)pixel.y * size.x + pixel.x];
  if (layout.format == PICTURE_RGBA8)
    value.xyz =
        select(1.055f * pow(value.xyz, 1 / 2.4f) - 0.055f, value.xyz * 12.92f, value.xyz <= 0.0031308f);
  if (layout.format == PICTURE_RGBA16F) value = fmin(value, 65504.0f);
  write_picture(output, layout, pixel, value);
}
