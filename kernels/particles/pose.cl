#include "particles/layouts.h"

float3 rotated(float4 rotation, float3 v) {
  return v + 2 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

float3 vector_to_world(Pose pose, float3 v) {
  return rotated(pose.rotation, v) * pose.position_and_scale.w;
}

float3 point_to_world(Pose pose, float3 p) {
  return vector_to_world(pose, p) + pose.position_and_scale.xyz;
}

float3 vector_to_local(Pose pose, float3 v) {
  return rotated((float4)(-pose.rotation.xyz, pose.rotation.w), v) / pose.position_and_scale.w;
}

float3 point_to_local(Pose pose, float3 p) {
  return vector_to_local(pose, p - pose.position_and_scale.xyz);
}

Pose identity_pose(void) {
  const Pose pose = {(float4)(0, 0, 0, 1), (float4)(0, 0, 0, 1)};
  return pose;
}

// Along the frame's path. An instance that stands still gives the same bits at every tick.
Pose pose_at(const Launch* launch, global const Batch* batch, uint tick) {
  const float along = clamp((int)(tick - launch->frame_tick) / fmax(launch->frame_ticks, 1.0f), 0.0f, 1.0f);
  const float4 rotation = batch->from.rotation + (batch->to.rotation - batch->from.rotation) * along;
  const Pose pose = {batch->from.position_and_scale +
                         (batch->to.position_and_scale - batch->from.position_and_scale) * along,
                     rotation * rsqrt(dot(rotation, rotation))};
  return pose;
}
