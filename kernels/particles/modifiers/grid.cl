// A table that is a 3D grid: the numbers of points, the lowest corner and the highest, then the points with x
// running fastest. False outside it.
bool sample_grid(global const float4* table, float3 point, float4* value) {
  const float3 last = table[0].xyz - 1;
  const float3 unit = (point - table[1].xyz) / (table[2].xyz - table[1].xyz);
  if (!all(unit >= 0 && unit <= 1)) return false;
  const float3 low = floor(unit * last);
  const float3 weight = unit * last - low;
  const int3 strides = (int3)(1, table[0].x, table[0].x * table[0].y);
  const int3 a = convert_int3(low) * strides;
  const int3 b = convert_int3(fmin(low + 1, last)) * strides;
  global const float4* points = table + 3;
#define ALONG_X(y, z) mix(points[a.x + (y) + (z)], points[b.x + (y) + (z)], weight.x)
  *value = mix(mix(ALONG_X(a.y, a.z), ALONG_X(b.y, a.z), weight.y),
               mix(ALONG_X(a.y, b.z), ALONG_X(b.y, b.z), weight.y), weight.z);
#undef ALONG_X
  return true;
}
