// The one place where world units become metres and back. Each also drops what a 2D space lacks.
#pragma once

#include "physics/state/state.h"

// Lengths, velocities, forces and impulses all have one length in their unit.
static inline double tb_length_in(const TbSpace *space, double length) {
  return length / space->settings.units_per_meter;
}
static inline double tb_length_out(const TbSpace *space, double meters) {
  return meters * space->settings.units_per_meter;
}

// In m/s: within the limit both in metres and in world units.
static inline double tb_top_speed(const TbSpace *space) {
  return tb_min(tb_length_in(space, TB_MAX_SPEED), TB_MAX_SPEED);
}

static inline TbVec3 tb_direction_in(const TbSpace *space, TbVec3 v) {
  return tb_vec3(v.x, v.y, space->dimensions == 2 ? 0 : v.z);
}
static inline TbVec3 tb_vector_in(const TbSpace *space, TbVec3 v) {
  return tb_over(tb_direction_in(space, v), tb_splat(space->settings.units_per_meter));
}
static inline TbVec3 tb_vector_out(const TbSpace *space, TbVec3 v) {
  return tb_scale(v, space->settings.units_per_meter);
}

// A round trip may change the last bit, so a component that is still `before` is not written.
static inline void tb_vector_update(const TbSpace *space, TbVec3 *out, TbVec3 before, TbVec3 after) {
  if (after.x != before.x) out->x = tb_length_out(space, after.x);
  if (after.y != before.y) out->y = tb_length_out(space, after.y);
  if (after.z != before.z) out->z = tb_length_out(space, after.z);
}

static inline TbVec3 tb_torque_in(const TbSpace *space, TbVec3 torque) {
  if (space->dimensions == 2) torque.x = torque.y = 0;
  return tb_scale(torque, tb_length_in(space, tb_length_in(space, 1)));
}

static inline TbPose tb_pose_in(const TbSpace *space, TbFrame frame) {
  TbQuat q = frame.rotation;
  if (space->dimensions == 2 && (q.x != 0 || q.y != 0)) q = tb_quat_normalize((TbQuat){0, 0, q.z, q.w});
  return (TbPose){tb_vector_in(space, frame.position), q};
}
static inline TbPose tb_pose_out(const TbSpace *space, TbPose pose) {
  return (TbPose){tb_vector_out(space, pose.position), pose.rotation};
}
