// Copies between the rows of a 2D image and the layers of a 1D array.
#define BOTH_WAYS(number)                                                                   \
  kernel void to_layers_##number(read_only image2d_t from, write_only image1d_array_t to) { \
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));                          \
    write_image##number(to, pixel, read_image##number(from, pixel));                        \
  }                                                                                         \
  kernel void to_rows_##number(read_only image1d_array_t from, write_only image2d_t to) {   \
    const int2 pixel = (int2)(get_global_id(0), get_global_id(1));                          \
    write_image##number(to, pixel, read_image##number(from, pixel));                        \
  }

BOTH_WAYS(f)
BOTH_WAYS(i)
BOTH_WAYS(ui)
