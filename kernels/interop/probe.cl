// Moves the buffer's values to `output`, and those of `input` to the buffer.
kernel void swap(global float4* buffer, read_only image2d_t input, write_only image2d_t output) {
  const int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  const size_t index = pixel.y * get_global_size(0) + pixel.x;
  write_imagef(output, pixel, buffer[index]);
  buffer[index] = read_imagef(input, pixel);
}
