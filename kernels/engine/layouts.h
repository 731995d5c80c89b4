// Layouts that C++ and OpenCL C share. Sixteen-byte members come first, and sizes are multiples of 16.

enum { PICTURE_ABSENT, PICTURE_RGBA8, PICTURE_RGBA16F, PICTURE_RGBA32F, PICTURE_R32F };

// Where a view lies in a picture.
typedef struct {
  int x;
  int y;
  int row_length;
  int format;
} PictureLayout;

typedef struct {
  float4 to_clip[4];    // columns, from world space
  float4 from_clip[4];  // the inverse
  float4 depth_plane;   // dot it with (world position, 1) for the distance in front of the camera
  PictureLayout depth;
  int width;
  int height;
  float lowest_z;    // -1 or 0: clip-space depth runs from here to 1
  float depth_sign;  // 1, or -1 where nearer things have greater depth
  uint splat_share;  // the most that one splat adds to a pixel's sums: see splats.cl
  float half_width;
  float half_height;
  uint padding;
} ViewConstants;
