// Pictures are images on a GPU. With PICTURES_ARE_BUFFERS they are rows of pixels, because images are slow on
// a CPU. Values come and go as they are stored: 8-bit ones are not decoded here.
#include "engine/layouts.h"

#if PICTURES_ARE_BUFFERS

#define READ_PICTURE global const uchar*
#define WRITE_PICTURE global uchar*

size_t pixel_index(PictureLayout layout, int2 pixel) {
  return (size_t)(layout.y + pixel.y) * layout.row_length + layout.x + pixel.x;
}

float4 read_picture(READ_PICTURE picture, PictureLayout layout, int2 pixel) {
  const size_t index = pixel_index(layout, pixel);
  if (layout.format == PICTURE_RGBA16F) return vload_half4(index, (global const half*)picture);
  if (layout.format == PICTURE_RGBA32F) return ((global const float4*)picture)[index];
  if (layout.format == PICTURE_R32F) return (float4)(((global const float*)picture)[index], 0, 0, 1);
  return convert_float4(((global const uchar4*)picture)[index]) / 255;
}

void write_picture(WRITE_PICTURE picture, PictureLayout layout, int2 pixel, float4 color) {
  const size_t index = pixel_index(layout, pixel);
  if (layout.format == PICTURE_RGBA16F) {
    vstore_half4(color, index, (global half*)picture);
  } else if (layout.format == PICTURE_RGBA32F) {
    ((global float4*)picture)[index] = color;
  } else {
    ((global uchar4*)picture)[index] = convert_uchar4(fmin(fmax(color, (float4)0), (float4)1) * 255 + 0.5f);
  }
}

#else

#define READ_PICTURE read_only image2d_t
#define WRITE_PICTURE write_only image2d_t

// With no sampler: NVIDIA gives 0 when one kernel reads an imported image both with and without one.
float4 read_picture(READ_PICTURE picture, PictureLayout layout, int2 pixel) {
  return read_imagef(picture, pixel + (int2)(layout.x, layout.y));
}

void write_picture(WRITE_PICTURE picture, PictureLayout layout, int2 pixel, float4 color) {
  // NVIDIA cuts a value short before it rounds, which darkens a picture by a thirtieth of a code.
  if (layout.format == PICTURE_RGBA8) color = rint(color * 255) * (1 / 255.0f);
  write_imagef(picture, pixel + (int2)(layout.x, layout.y), color);
}

#endif
